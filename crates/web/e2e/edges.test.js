import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  checkedCertificate,
  click,
  fields,
  hasFields,
  idle,
  paste,
  play,
  press,
} from "./browser.js";
import { reload, score, shows, tile } from "./browser.js";
import { BINARY } from "./host.js";

const EXAMPLE = '#edges?problem={"r":2,"c":2,"tiles":[[1,2,7,9],[3,6,5,2],[2,2,3,8],[4,3,0,1]]}';

async function moveTo(page, locator) {
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
}

async function carry(page, from, to) {
  await moveTo(page, from);
  await page.mouse.down();
  await moveTo(page, to);
  await idle(page);
}

async function drop(page) {
  await page.mouse.up();
  await idle(page);
}

/** Holds the page's cost against what the command line makes of the game in its address. */
async function assertCostIsVerified(page) {
  const { problem, board, orientation } = await fields(page);
  const tiles = board.split(",").map(Number);
  const width = JSON.parse(problem).c ?? tiles.length;
  const rows = Array.from({ length: tiles.length / width }, () => tiles.splice(0, width));
  const cost = await score(page, "edges-cost");
  const folder = mkdtempSync(join(tmpdir(), "tilewright-"));
  try {
    writeFileSync(join(folder, "problem.json"), problem);
    const input = JSON.stringify({
      cost,
      board: rows,
      orientation: JSON.parse(`[${orientation}]`),
    });
    execFileSync(BINARY, ["edges", "verify", "problem.json", "-"], { cwd: folder, input });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

// Bookmarks are promised for good. Never change this address: add new ones.
const BOOKMARK =
  "#edges?problem={%22r%22:2,%22c%22:2,%22tiles%22:[[1,2,7,9],[3,6,5,2],[2,2,3,8],[4,3,0,1]]}&board=1,2,3,4&orientation=1,1,4,1";
play("a bookmark opens the same game", BOOKMARK, async (page) => {
  await shows(page, "edges-cost", 30);
  await shows(page, "edges-best", 18);
  await hasFields(page, { orientation: "1,1,4,1" });
});

play("the certificate of the optimum is confirmed", EXAMPLE, async (page) => {
  await shows(page, "edges-bound", 18);
  const { verdict, cost, optimal } = await checkedCertificate(page);
  assert.deepEqual([verdict, cost, optimal], ["confirmed", 18, true]);
});

play("tiles turn and swap, with the seams' costs shown before the drop", EXAMPLE, async (page) => {
  await shows(page, "edges-cost", 40);
  await tile(page, 3).click();
  await shows(page, "edges-cost", 30);
  await carry(page, tile(page, 1), tile(page, 4));
  const seams = (await page.locator(".costs text").allTextContents()).map(Number);
  const previewed = seams.reduce((sum, cost) => sum + cost);
  assert.notEqual(previewed, 30);
  await hasFields(page, { board: "1,2,3,4" });
  await drop(page);
  await hasFields(page, { board: "4,2,3,1" });
  await shows(page, "edges-cost", previewed);
  await carry(page, tile(page, 2), page.locator(".tray"));
  await drop(page);
  await hasFields(page, { board: "4,0,3,1" });
  await assertCostIsVerified(page);
  await press(page, "u", "u", "u", "r");
  await shows(page, "edges-cost", 30);
});

play("the keyboard alone can play", EXAMPLE, async (page) => {
  await press(
    page,
    "ArrowUp",
    "Enter",
    "ArrowRight",
    "Enter",
    "ArrowDown",
    "t",
    "ArrowLeft",
    "Delete",
  );
  await hasFields(page, { board: "2,1,0,4", orientation: "1,1,1,4" });
  await press(page, "l");
  await shows(page, "edges-cost", 58);
  await press(page, "s");
  await shows(page, "edges-verdict", /^Optimal/);
  await shows(page, "edges-cost", 18);
});

play(
  "a search improves on the board, and Stop, Undo and a reload lose nothing",
  EXAMPLE,
  async (page) => {
    await page.selectOption("#edges-shape", "20x20");
    await click(page, "New");
    const cost = () => score(page, "edges-cost");
    const dealt = await cost();
    await click(page, "Solve");
    await shows(page, "edges-cost", new RegExp(`^(?!${dealt.toLocaleString("en")}$)\\d`));
    await shows(page, "edges-bound", /^[1-9]/);
    const [seen, bound] = [await cost(), await score(page, "edges-bound")];
    await reload(page);
    const kept = await cost();
    assert.ok(kept <= seen && (await score(page, "edges-bound")) >= bound);
    await press(page, "s", "s");
    assert.ok((await cost()) <= kept);
    await shows(page, "edges-verdict", /not proven/);
    await assertCostIsVerified(page);

    await press(page, "l");
    const lifted = await cost();
    await reload(page);
    await press(page, "s", "s");
    assert.ok((await cost()) <= kept);
    await click(page, "Undo");
    assert.equal(await cost(), lifted);
  },
);

play("the arrows reach every cell of every shape", EXAMPLE, async (page) => {
  for (const shape of ["3x3", "hex:1", "triangle:3", "hex-of-triangles:2"]) {
    await page.selectOption("#edges-shape", shape);
    await click(page, "New");
    const cells = await page.locator(".socket").count();
    // Downwards first, and then back through all of them.
    const keys = [
      ...Array(cells).fill("ArrowDown"),
      ...Array(6).fill("ArrowRight"),
      ...Array(cells).fill("ArrowLeft"),
    ];
    const seen = await page.evaluateHandle(() => {
      const [seen, line] = [new Set(), document.getElementById("edges-cell")];
      const note = () => seen.add(line.textContent.split(":")[0]);
      new MutationObserver(note).observe(line, { childList: true });
      return seen;
    });
    await press(page, ...keys);
    assert.equal(await seen.evaluate(({ size }) => size), cells, shape);
  }
});

play("mouse and keyboard pin and free tiles, and Solve keeps them", EXAMPLE, async (page) => {
  const pins = async () => JSON.parse((await fields(page)).problem).pins;
  await tile(page, 1).click({ button: "right" });
  await idle(page);
  await press(page, "ArrowRight", "t", "p");
  assert.deepEqual(await pins(), [
    [1, 1, 1, 1],
    [2, 1, 2, 4],
  ]);
  await click(page, "Solve");
  await shows(page, "edges-verdict", "Optimal: no layout costs less with these pins.");
  assert.match((await fields(page)).board, /^1,2,/);
  await click(page, "Pin");
  await tile(page, 1).click();
  await idle(page);
  await press(page, "ArrowUp", "p");
  assert.equal(await pins(), undefined);
  await shows(page, "edges-best", 18);
  await click(page, "Undo");
  assert.equal((await pins()).length, 1);
});

play("New deals TetraVex", EXAMPLE, async (page) => {
  await page.selectOption("#edges-kind", "tetravex");
  await click(page, "New");
  await shows(page, "edges-caption", /equal · the rim is free · no turning/);
  await click(page, "Solve");
  await shows(page, "edges-verdict", /^Perfect/);
});

for (const shape of ["hex:1", "triangle:3"]) {
  play(
    `on ${shape}, the edges that are drawn together match once solved`,
    EXAMPLE,
    async (page) => {
      await page.selectOption("#edges-shape", shape);
      await page.selectOption("#edges-kind", "colours");
      await click(page, "New");
      await click(page, "Solve");
      await shows(page, "edges-verdict", /^Perfect/);
      await page.reload();
      await shows(page, "edges-cost", 0);

      // The middle of each wedge's outer side on the screen, by which touching wedges are paired.
      const wedges = await page.locator("#edges-board .tile polygon").evaluateAll((polygons) =>
        polygons.map((polygon) => {
          const [, a, b] = [...polygon.points].map((p) =>
            p.matrixTransform(polygon.getScreenCTM()),
          );
          const length = Math.hypot(a.x - b.x, a.y - b.y);
          return {
            x: (a.x + b.x) / 2,
            y: (a.y + b.y) / 2,
            length,
            fill: polygon.getAttribute("fill"),
          };
        }),
      );
      const touch = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < a.length / 4;
      const seams = wedges.flatMap((a, n) =>
        wedges
          .slice(0, n)
          .filter((b) => touch(a, b))
          .map((b) => [a, b]),
      );
      assert.equal(seams.length, shape === "hex:1" ? 12 : 9);
      for (const [a, b] of seams) assert.equal(a.fill, b.fill);
    },
  );
}

const RING =
  '#edges?problem={"cells":3,"seams":[[1,2,2,4],[2,2,3,4],[3,2,1,4]],"tiles":[[1,2,3,4]]}';
play("a ring is cut at one seam, whose ends are marked", RING, async (page) => {
  assert.deepEqual(await page.locator(".cut").allTextContents(), ["A", "A"]);
});

play("a pinned tile stays, and a puzzle's name stays text", EXAMPLE, async (page) => {
  const name = "<img src=x id=planted>";
  const tiles = [
    [1, 2, 3, 4],
    [5, 6, 7, 8],
  ];
  await paste(page, JSON.stringify({ name, r: 1, c: 2, tiles, pins: [[1, 1, 2, 3]] }));
  await shows(page, "edges-caption", new RegExp(`^${name}`));
  assert.equal(await page.locator("#planted").count(), 0);
  await carry(page, tile(page, 2), tile(page, 1));
  await drop(page);
  await tile(page, 1).click();
  await shows(page, "notice-text", /pinned/);
  await hasFields(page, { board: "2,1", orientation: "3,1" });
});
