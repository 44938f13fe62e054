// Solving the cards on one's table, on a phone.

import assert from "node:assert/strict";
import { IS_FIREFOX, click, fields, hasFields, idle, paste, play, press } from "./browser.js";
import { reload, shows, tile } from "./browser.js";

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };
const START = "#flood?size=1x2&colours=a,b&cells=01&start=1,1";

/** Each inner seam has a picture of its own, and no picture on the rim has a second half. */
const CARDS = [
  ["butterfly/up", "red/up", "blue/up", "butterfly/up"],
  ["butterfly/up", "butterfly/up", "green/up", "red/low"],
  ["yellow/up", "butterfly/up", "butterfly/up", "blue/low"],
  ["green/low", "butterfly/up", "butterfly/up", "yellow/low"],
];
const TABLE = CARDS.map((card) => card.join()).join("\n");

/** Firefox's driver can't touch. */
async function tap(page, target) {
  await (IS_FIREFOX ? target.click() : target.tap());
  await idle(page);
}

const edge = (page, number) => page.locator(`[data-edge="${number - 1}"]`);
const brush = (page, name) => page.locator("#editor-brushes").getByText(name, { exact: true });

play(
  "tiles are entered by tapping, kept over a reload, and corrected",
  START,
  async (page) => {
    await click(page, "Tile Game");
    await click(page, "Enter tiles…");
    for (const id of ["#editor-rows", "#editor-cols"]) {
      await page.focus(id);
      await press(page, "ArrowDown");
    }
    await page.fill("#editor-pictures", "butterfly, red, blue, green, yellow");
    await page.fill("#editor-halves", "up, low");
    const [first, , ...rest] = CARDS.flat();
    for (const name of [first, "green/up"]) await tap(page, brush(page, name));
    await click(page, "Done");
    await shows(page, "editor-error", "Tile 1 has an edge that is not set.");

    await reload(page);
    await click(page, "Enter tiles…");
    await shows(page, "editor-status", /^Tile 1, edge 3: not set. 14 edges to go/);
    for (const name of rest) await tap(page, brush(page, name));
    await click(page, "Done");
    await shows(page, "edges-verdict", /^This puzzle has no solution\./);
    await click(page, "Solve");
    await shows(
      page,
      "edges-verdict",
      /^This puzzle has no solution\. This layout, with 1 mismatch,/,
    );
    assert.equal(await page.getAttribute("#edges-verdict", "data-tone"), "bad");

    await click(page, "Correct tiles…");
    await tap(page, edge(page, 2));
    await tap(page, brush(page, "red/up"));
    await click(page, "Done");
    await click(page, "Solve");
    await shows(page, "edges-verdict", "Perfect: every edge matches! This is the only solution.");
  },
  PHONE,
);

play(
  "a table opens in its own game, and can be laid from a phone",
  START,
  async (page) => {
    await paste(page, TABLE);
    await shows(page, "edges-cost", /\d/);
    assert.doesNotMatch(await page.textContent("#notice-text"), /--/);
    await shows(page, "notice-text", /“Board: 2x2”/);
    await tap(page, tile(page, 3));
    await shows(page, "edges-verdict", /^Perfect/);
    assert.deepEqual(await tile(page, 3).locator(".badge text").allTextContents(), ["3", "90°"]);
    await page.getByText("How to lay it").click();
    await shows(page, "edges-steps", /Row 2, column 1: tile 3, turned 90° clockwise, showing blue/);
    const fill = await tile(page, 1).locator('[data-side="1"]').getAttribute("fill");
    const [red, green, blue] = fill.match(/\w\w/g).map((digits) => parseInt(digits, 16));
    assert.ok(red > green + 50 && red > blue + 50, fill);

    await click(page, "Correct tiles…");
    assert.equal(await brush(page, "butterfly/low").count(), 1);
    await click(page, "Close");
    await click(page, "Pin");
    await tap(page, tile(page, 4));
    assert.deepEqual(JSON.parse((await fields(page)).problem).pins, [[4, 2, 2, 1]]);
    await click(page, "Open…");
    assert.equal(await page.inputValue("#opener-text"), TABLE);
    await shows(page, "opener", /clockwise from the top/);

    await page.fill("#opener-text", [TABLE, TABLE, CARDS[0].join()].join("\n"));
    await click(page, "Open");
    const sizes = await page.locator("#edges-board .label").evaluateAll((labels) =>
      labels.map((label) => {
        const { a, b } = label.closest(".tile").getScreenCTM();
        return parseFloat(getComputedStyle(label).fontSize) * Math.hypot(a, b);
      }),
    );
    assert.ok(sizes.length === 72 && Math.min(...sizes) >= 11, String(Math.min(...sizes)));
  },
  PHONE,
);

/** Three tiles that fit side by side in any order. */
const ROW = {
  r: 1,
  c: 3,
  match: "equal",
  rim: null,
  turn: false,
  tiles: [
    [2, 1, 2, 1],
    [3, 1, 3, 1],
    [4, 1, 4, 1],
  ],
};
play(
  "solutions are counted, and stepped through",
  `#edges?problem=${JSON.stringify(ROW)}`,
  async (page) => {
    await shows(page, "edges-verdict", "Perfect: every edge matches! The puzzle has 6 solutions.");
    const boards = new Set();
    for (let step = 0; step < 6; step++) {
      await click(page, "Next solution");
      boards.add((await fields(page)).board);
    }
    assert.equal(boards.size, 6);
    await shows(page, "edges-count", /^Solution \d of 6$/);
    await press(page, ",");
    await hasFields(page, { board: [...boards][4] });
  },
);

play("a refusal names the page's own field", START, async (page) => {
  await paste(page, Array(3).fill(TABLE).join("\n").split("\n").slice(2).join("\n"));
  await shows(page, "opener-error", /“Board/);
  assert.doesNotMatch(await page.textContent("#opener-error"), /--/);
  await page.keyboard.type("2x5");
  await click(page, "Open");
  await hasFields(page, { board: "1,2,3,4,5,6,7,8,9,10" });
});
