import assert from "node:assert/strict";
import { click, fields, hash, idle, paste, play, press, shows } from "./browser.js";

/** The single row 1 2 3 1 2. Only the moves 2, 3, 1, 2 make par. */
const SMALL = "#flood?size=1x5&colours=1,2,3&cells=01201&start=1,1";

async function clickCell(page, row, col) {
  const [rows, cols] = fields(page).size.split("x");
  const board = page.locator("#flood-board");
  const { width, height } = await board.boundingBox();
  await board.click({
    position: { x: ((col - 0.5) * width) / cols, y: ((row - 0.5) * height) / rows },
  });
  await idle(page);
}

// Bookmarks are promised for good. Never change these addresses: add new ones.
const BOOKMARK =
  "#flood?size=2x3&colours=red,sea%20green,a%252Cb&cells=0121-0&start=1,3&rules=wrap,diagonal&limit=4&moves=1";
play("a bookmark opens the same game", BOOKMARK, async (page) => {
  await shows(page, "flood-verdict", "Par is in reach: 1 move to go.");
  await shows(page, "flood-par", 2);
  await shows(page, "flood-caption", /edges wrap · corners touch · limit of 4 moves: can be won/);
  assert.equal(hash(page), BOOKMARK);
  assert.equal(await page.getByRole("button", { name: "Colour a,b" }).count(), 1);
  await click(page, "Colour red");
  await shows(page, "flood-verdict", /a perfect game/);
});

const FREE_BOOKMARK = "#flood?size=1x5&colours=a,b&cells=01010&start=1,1&rules=free&moves=1&at=1,3";
play("a bookmark opens the same free game", FREE_BOOKMARK, async (page) => {
  await shows(page, "flood-par", 2);
  assert.equal(hash(page), FREE_BOOKMARK);
  await click(page, "Colour a");
  await clickCell(page, 1, 2);
  await shows(page, "flood-verdict", /a perfect game/);
  assert.equal(fields(page).at, "1,3,1,2");
});

const names = Array.from({ length: 38 }, (_, n) => `c${n}`);
const WIDE_BOOKMARK = `#flood?size=1x4&colours=${names}&cells=000z11--&start=1,1&moves=0z`;
play("a bookmark of over 36 colours opens the same game", WIDE_BOOKMARK, async (page) => {
  assert.equal(hash(page), WIDE_BOOKMARK);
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
  assert.equal(fields(page).moves, "10");
  await press(page, "3", "1", "2");
  await shows(page, "flood-verdict", /Flooded in 5 moves, 1 over/);
});

play("a hint, a step and the played solution all keep par", SMALL, async (page) => {
  await click(page, "Hint");
  await shows(page, "flood-verdict", "Play colour 2, to finish in 4.");
  await clickCell(page, 1, 5);
  await click(page, "Step");
  assert.equal(fields(page).moves, "12");
  await click(page, "Play");
  await shows(page, "flood-verdict", "Flooded in 4 moves: a perfect game!");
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
  assert.equal(fields(page).cells.length, 36);
  await page.goBack();
  await shows(page, "flood-caption", /^1 × 5/);
});

play("a pasted ID is opened, and bad text gets its cause", SMALL, async (page) => {
  await paste(page, "8x8:0034052134113054201254451151132411331514444135335253011542404014,14");
  await shows(page, "flood-par", 13);
  await paste(page, "1 2 3\n1 2 3\n1 2\n3 2 1");
  await shows(page, "opener-error", /line 3/);
  await page.fill("#opener-text", "01010");
  await page.selectOption("[name=start]", "centre");
  await click(page, "Open");
  await shows(page, "flood-par", 2);
});

const SIX = "#flood?size=6x6&colours=1,2,3,4&cells=012301230123103210321032021302133120&start=1,1";
play("a pasted screenshot is read, and a cell can be corrected", SIX, async (page) => {
  await shows(page, "flood-par", /^\d+$/);
  const pattern = (cells) => [...cells].map((cell) => cells.indexOf(cell));
  const { cells } = fields(page);
  await paste(page, await page.screenshot());
  const read = fields(page);
  assert.match(read.colours, /red/);
  assert.deepEqual(pattern(read.cells), pattern(cells));

  await click(page, "Correct cells");
  await click(page, "Add colour");
  await clickCell(page, 1, 2);
  await press(page, "ArrowDown", "1", "Enter");
  assert.equal(fields(page).cells, [...read.cells].with(1, "4").with(7, "0").join(""));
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

const PHONE = { viewport: { width: 320, height: 640 }, colorScheme: "dark", hasTouch: true };
play(
  "both games fit a phone, and the theme and the symbols are remembered",
  SIX,
  async (page) => {
    const pixels = () => page.locator("#flood-board").evaluate((canvas) => canvas.toDataURL());
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const [plain, dark] = [await pixels(), await background()];
    await press(page, "c", "d");
    await page.reload();
    await idle(page);
    assert.notEqual(await pixels(), plain);
    assert.notEqual(await background(), dark);
    for (const game of ["Tile Game", "Flood-It"]) {
      await click(page, game);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    }
  },
  PHONE,
);
