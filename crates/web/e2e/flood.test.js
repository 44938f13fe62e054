import assert from "node:assert/strict";
import {
  checkedCertificate,
  click,
  clickCell,
  fields,
  hasFields,
  hash,
  idle,
  paste,
} from "./browser.js";
import { play, press, reload, score, shows, visit } from "./browser.js";

/** The single row 1 2 3 1 2. Only the moves 2, 3, 1, 2 make par. */
const SMALL = "#flood?size=1x5&colours=1,2,3&cells=01201&start=1,1";

// Bookmarks are promised for good. Never change these addresses: add new ones.
const BOOKMARK =
  "#flood?size=2x3&colours=red,sea%20green,a%252Cb&cells=0121-0&start=1,3&rules=wrap,diagonal&limit=4&moves=1";
play("a bookmark opens the same game", BOOKMARK, async (page) => {
  await shows(page, "flood-verdict", "You can still win: 1 of your 3 moves will do.");
  await shows(page, "flood-par", 2);
  await shows(page, "flood-caption", /edges wrap · corners touch · limit of 4 moves: can be won/);
  assert.equal(await hash(page), BOOKMARK);
  assert.equal(await page.getByRole("button", { name: "Colour a,b" }).count(), 1);
  await click(page, "Colour red");
  await shows(page, "flood-verdict", /a perfect game/);
});

const FREE_BOOKMARK = "#flood?size=1x5&colours=a,b&cells=01010&start=1,1&rules=free&moves=1&at=1,3";
play("a bookmark opens the same free game", FREE_BOOKMARK, async (page) => {
  await shows(page, "flood-par", 2);
  assert.equal(await hash(page), FREE_BOOKMARK);
  await click(page, "Colour a");
  await clickCell(page, 1, 2);
  await shows(page, "flood-verdict", /a perfect game/);
  await hasFields(page, { at: "1,3,1,2" });
});

const names = Array.from({ length: 38 }, (_, n) => `c${n}`);
const WIDE_BOOKMARK = `#flood?size=1x4&colours=${names}&cells=000z11--&start=1,1&moves=0z`;
play("a bookmark of over 36 colours opens the same game", WIDE_BOOKMARK, async (page) => {
  assert.equal(await hash(page), WIDE_BOOKMARK);
  await press(page, "h");
  await shows(page, "flood-verdict", "Play c37, to finish in 2.");
});

play("the move that lost par is named, and can be taken back", SMALL, async (page) => {
  await shows(page, "flood-par", 4);
  await press(page, "2", "1", "3");
  await shows(page, "flood-verdict", "Move 2 lost par.");
  await shows(page, "flood-finish", 5);
  await page.reload();
  await shows(page, "flood-verdict", "Move 2 lost par.");
  await click(page, "Take it back");
  await shows(page, "flood-verdict", "Par is in reach: 3 moves to go.");
  await press(page, "r", "r", "Control+z");
  await hasFields(page, { moves: "10" });
  await press(page, "3", "1", "2");
  await shows(page, "flood-verdict", /Flooded in 5 moves, 1 over/);
});

play("a hint, a step and the played solution all keep par", SMALL, async (page) => {
  await click(page, "Hint");
  await shows(page, "flood-verdict", "Play colour 2, to finish in 4.");
  await clickCell(page, 1, 5);
  await click(page, "Step");
  await hasFields(page, { moves: "12" });
  await click(page, "Play");
  await shows(page, "flood-verdict", "Flooded in 4 moves: a perfect game!");
});

play("the certificate of par is confirmed", `${SMALL}&moves=10`, async (page) => {
  await shows(page, "flood-par", 4);
  const { verdict, cost, optimal } = await checkedCertificate(page);
  assert.deepEqual([verdict, cost, optimal], ["confirmed", 4, true]);
});

const twelveColours = Array.from({ length: 40 * 40 }, (_, n) => ((n * n * 7919) % 10007) % 12);
const HARD = `#flood?size=40x40&colours=a,b,c,d,e,f,g,h,i,j,k,l&cells=${twelveColours.map((colour) => colour.toString(36)).join("")}&start=1,1`;
play("an unproven par is shown as a range", HARD, async (page) => {
  await shows(page, "flood-par", /^\d+–\d+$/);
  await shows(page, "flood-verdict", /Par is not proven/);
});

play("a new game has its own address, and Back returns to the old", SMALL, async (page) => {
  await page.selectOption("#flood-size", "6");
  await click(page, "New");
  assert.equal((await fields(page)).cells.length, 36);
  await page.goBack();
  await shows(page, "flood-caption", /^1 × 5/);
});

play("a pasted ID is opened, and bad text gets its cause", SMALL, async (page) => {
  await paste(page, "8x8:0034052134113054201254451151132411331514444135335253011542404014,14");
  await shows(page, "flood-par", 13);
  await paste(page, "r g b\nr g b\nr g\nb g r");
  await shows(page, "opener-error", /line 3/);
  assert.equal(await page.inputValue("#opener-text"), "r g b\nr g b\nr g\nb g r");
  await page.fill("#opener-text", "01010");
  await page.selectOption("[name=start]", "centre");
  await click(page, "Open");
  await shows(page, "flood-par", 2);
});

const SIX = "#flood?size=6x6&colours=1,2,3,4&cells=012301230123103210321032021302133120&start=1,1";
play("a screenshot is shown beside its reading, and corrections are undone", SIX, async (page) => {
  await shows(page, "flood-par", /^\d+$/);
  const pattern = (cells) => [...cells].map((cell) => cells.indexOf(cell));
  const { cells } = await fields(page);
  // Firefox's driver breaks the page's content policy to take a screenshot.
  const png = await page.locator("#flood-board").evaluate((canvas) => canvas.toDataURL());
  await paste(page, Buffer.from(png.split(",")[1], "base64"));
  const read = await fields(page);
  assert.match(read.colours, /red/);
  assert.deepEqual(pattern(read.cells), pattern(cells));
  const [board, shot] = await Promise.all(
    ["#flood-board", "#flood-screenshot"].map((id) => page.locator(id).boundingBox()),
  );
  assert.ok(shot.x >= board.x + board.width && Math.abs(shot.width / shot.height - 1) < 0.05);

  await clickCell(page, 1, 2);
  const { moves } = await fields(page);
  await click(page, "Correct cells");
  await click(page, "Add colour");
  await clickCell(page, 1, 2);
  await press(page, "ArrowDown", "1", "Enter");
  await hasFields(page, { cells: [...read.cells].with(1, "4").with(7, "0").join(""), moves });
  await press(page, "u", "u", "r");
  await hasFields(page, { cells: [...read.cells].with(1, "4").join(""), moves });
  await press(page, "u", "e");
  await hasFields(page, { cells: read.cells, moves });
  await shows(page, "flood-moves", 1);
});

play("a doubtful cell of a screenshot is marked, and named to the keyboard", SIX, async (page) => {
  const png = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 400 });
    const pen = canvas.getContext("2d");
    const fill = (fillStyle, ...box) => Object.assign(pen, { fillStyle }).fillRect(...box);
    fill("white", 0, 0, 400, 400);
    for (let cell = 0; cell < 64; cell++) {
      const colour = ["#d22", "#22d", "#2b2", "#ec1"][((cell * cell * 7919) % 10007) % 4];
      fill(colour, 40 + 40 * (cell % 8), 40 + 40 * Math.floor(cell / 8), 38, 38);
    }
    fill("#d22", 80, 80, 19, 38);
    fill("#22d", 99, 80, 19, 38);
    return canvas.toDataURL().split(",")[1];
  });
  await paste(page, Buffer.from(png, "base64"));
  await shows(page, "flood-caption", /^8 × 8.*may be misread/);
  await press(page, "ArrowDown", "ArrowRight");
  await shows(page, "flood-cell", /^Row 2, column 2: .*, doubtful/);
});

play("the headline answers by the moves that are left", `${SMALL}&limit=3`, async (page) => {
  await shows(page, "flood-verdict", "You can't win in 3 moves: it takes 4.");
  await press(page, "2", "3", "1", "2");
  await shows(page, "flood-verdict", "Lost: flooded in 4 moves, 1 over the limit.");
  await press(page, "u", "u", "u");
  await page.focus("#flood-left");
  await press(page, "Control+a", "3");
  await shows(page, "flood-verdict", "You can still win: 3 of your 3 moves will do.");
  await hasFields(page, { limit: "4", moves: "1" });
  await click(page, "Colour 1");
  await shows(page, "flood-verdict", "You can't win in 2 moves: it takes 3. Move 2 lost it.");
  assert.equal(await page.inputValue("#flood-left"), "2");
  await click(page, "Take it back");
  await page.focus("#flood-left");
  await press(page, "Control+a", "Delete");
  await shows(page, "flood-verdict", /^Par is in reach/);
});

play("Step gives away one move, and keeps the player's own", `${SMALL}&moves=202`, async (page) => {
  await press(page, "Home", "s");
  await hasFields(page, { moves: "1" });
  await reload(page);
  assert.equal(await page.locator("#flood-detour button").count(), 1);
  assert.equal(await page.locator("#flood-line button").count(), 3);
  await press(page, "u", "r", "r", "r");
  await hasFields(page, { moves: "202" });
});

const FREE = "#flood?size=1x5&colours=a,b&cells=01010&start=1,1&rules=free";
play("in a free game, Enter plays the hint, and its colour keeps the ring", FREE, async (page) => {
  const pixels = () => page.locator("#flood-board").evaluate((canvas) => canvas.toDataURL());
  const plain = await pixels();
  await press(page, "h");
  const ringed = await pixels();
  assert.notEqual(ringed, plain);
  await page.click(".hinted");
  await idle(page);
  assert.equal(await pixels(), ringed);
  await press(page, "h", "Enter", "h", "Enter");
  await shows(page, "flood-verdict", "Flooded in 2 moves: a perfect game!");
});

play("New deals each kind of game, and remembers the choice", SMALL, async (page) => {
  const choices = { size: "6", lattice: "hex", rule: "free", goal: "given", difficulty: "hard" };
  for (const [list, value] of Object.entries(choices))
    await page.selectOption(`#flood-${list}`, value);
  await reload(page);
  await click(page, "New");
  await hasFields(page, { size: "6x6", lattice: "hex", rules: "free" });
  await shows(page, "flood-caption", /end in colour \d/);
  await page.selectOption("#flood-lattice", "triangle");
  await page.selectOption("#flood-rule", "");
  await page.selectOption("#flood-difficulty", "");
  await page.selectOption("#flood-size", "50");
  await click(page, "New");
  await hasFields(page, { size: "50x50", lattice: "triangle", rules: "" });
});

// The click is in the middle of the first cell of row 2.
for (const [lattice, cells, middle] of [
  ["hex", "012122", { x: 0.29, y: 0.72 }],
  ["triangle", "022112", { x: 0.2, y: 0.66 }],
]) {
  const address = `#flood?size=2x3&colours=a,b,c&cells=${cells}&start=1,1&lattice=${lattice}&finish=a`;
  play(`a bookmark opens the same game on ${lattice}, with its finish`, address, async (page) => {
    assert.equal(await hash(page), address);
    const { width, height } = await page.locator("#flood-board").boundingBox();
    await page.click("#flood-board", { position: { x: middle.x * width, y: middle.y * height } });
    await hasFields(page, { moves: "1" });
    await press(page, "3");
    await shows(page, "flood-verdict", "Par is in reach: 1 move to go.");
    await click(page, "Colour a, the finish");
    await shows(page, "flood-verdict", "Flooded in 3 moves: a perfect game!");
  });
}

play("a day has one board, and its result can be shared", "#flood?day=2027-01-01", async (page) => {
  await shows(page, "flood-caption", /^Board of 2027-01-01 · 14 × 14/);
  // Promised for good, as what a seed deals is.
  assert.equal((await fields(page)).cells.slice(0, 14), "43034003234022");
  await shows(page, "flood-par", /^\d+$/);
  const par = await score(page, "flood-par");
  await press(page, "s");
  await visit(page, "#flood?day=2027-01-01");
  await shows(page, "flood-moves", 1);
  await press(page, ...Array(par - 1).fill("s"));
  await click(page, "Share");
  const result = `Flood-It 2027-01-01: ${par} moves, par ${par}, with the solver's help`;
  await shows(
    page,
    "notice-text",
    new RegExp(`${result}\\s+(🟩){${par}}\\s+http.*#flood\\?day=2027-01-01$`),
  );
  await click(page, "Board of the day");
  await shows(page, "flood-caption", /^Board of /);
  assert.ok(Math.abs(Date.parse((await fields(page)).day) - Date.now()) < 25 * 3600_000);
});

/** Machado, Oliveira and Fernandes (2009): linear RGB as seen with one kind of cone missing. */
const BLINDNESS = {
  none: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
  deuteranopia: [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
  tritanopia: [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
};
const EIGHT = "#flood?size=1x10&colours=1,2,3,4,5,6,7,8&cells=0012345670&start=1,1";
play("colours stay apart, and the start and the flood are marked", EIGHT, async (page) => {
  const [middles, start] = await page.locator("#flood-board").evaluate((canvas) => {
    const unit = canvas.width / 10.1;
    const at = (x) => [
      ...canvas.getContext("2d").getImageData(x * unit, canvas.height / 2, 1, 1).data,
    ];
    return [
      Array.from({ length: 10 }, (_, col) => at(col + 0.55).slice(0, 3)),
      at(0.81).slice(0, 3),
    ];
  });
  assert.notDeepEqual(middles[1], middles[9]);
  assert.notDeepEqual(start, middles[9]);
  for (const [name, matrix] of Object.entries(BLINDNESS)) {
    const seen = middles.slice(2).map((colour) => {
      const linear = colour.map((part) => (part / 255) ** 2.2);
      const mix = (row) => linear.reduce((sum, part, col) => sum + part * matrix[3 * row + col], 0);
      return [0, 1, 2].map((row) => 255 * Math.max(0, mix(row)) ** (1 / 2.2));
    });
    const gaps = seen.flatMap((a, n) =>
      seen.slice(0, n).map((b) => Math.hypot(...a.map((part, k) => part - b[k]))),
    );
    assert.ok(Math.min(...gaps) > 30, `${name}: ${Math.min(...gaps)}`);
  }
});

const MARKUP = "<img src=x id=planted>";
const MARKED_UP = `#flood?size=1x2&colours=a,${encodeURIComponent(MARKUP)}&cells=01&start=1,1`;
play("a colour's name stays text", MARKED_UP, async (page) => {
  await press(page, "h");
  await shows(page, "flood-verdict", `Play ${MARKUP}, to finish in 1.`);
  assert.equal(await page.locator("#planted").count(), 0);
});

play("a damaged address says so", "#flood?size=2x2&colours=a,b&cells=0170&start=1,1", (page) =>
  shows(page, "notice-text", /damaged: its "cells"/),
);
