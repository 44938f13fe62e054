// What holds for the whole page: no work is lost, and it suits keyboards, phones and Safari.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import axe from "axe-core";
import { click, fields, hasFields, idle, paste, play, press } from "./browser.js";
import { reload, shows, tile, visit } from "./browser.js";
import { SITE, serve } from "./host.js";

const SMALL = "#flood?size=1x5&colours=1,2,3&cells=01201&start=1,1";
const SIX = "#flood?size=6x6&colours=1,2,3,4&cells=012301230123103210321032021302133120&start=1,1";

play("a reload keeps the other game, and a pasted address opens its own", SIX, async (page) => {
  await press(page, "2");
  await click(page, "Tile Game");
  await tile(page, 1).click();
  await idle(page);
  const tiles = await fields(page);
  await reload(page);
  await click(page, "Flood-It");
  await hasFields(page, { size: "6x6", moves: "1" });
  await visit(page, "");
  await hasFields(page, { size: "6x6", moves: "1" });
  await click(page, "Tile Game");
  await hasFields(page, tiles);
  await paste(page, `https://example.test/games/${SMALL}&moves=12\n`);
  await hasFields(page, { size: "1x5", moves: "12" });
  await page.goBack();
  await hasFields(page, tiles);
});

play(
  "after an outage the notice goes, and Hint works again",
  SMALL,
  async (page) => {
    const cells = Array.from({ length: 1600 }, (_, n) => (((n * n * 7919) % 10007) % 9).toString());
    const hard = `#flood?size=40x40&colours=a,b,c,d,e,f,g,h,i&cells=${cells.join("")}&start=1,1`;
    let server = await serve();
    try {
      await visit(page, hard, server.url);
      await shows(page, "flood-par", /–/);
      await server.stop();
      await shows(page, "notice-text", /^The server doesn't answer/);
      server = await serve(new URL(server.url).port);

      await page.route("**/solve", (route) => route.abort());
      await page.evaluate((hash) => (location.hash = hash), SMALL);
      await shows(page, "flood-caption", /^1 × 5/);
      await shows(page, "notice-text", /^The server doesn't answer/);
      await page.unroute("**/solve");
      await press(page, "h");
      await shows(page, "flood-verdict", "Play colour 2, to finish in 4.");
      assert.ok(await page.isHidden("#notice"));
    } finally {
      await server.stop();
    }
  },
  { skip: SITE },
);

play("keys typed in a list or a field stay there", SIX, async (page) => {
  await page.focus("#flood-size");
  await press(page, "2", "4");
  await page.focus("#flood-left");
  await press(page, "2", "3");
  await hasFields(page, { moves: "", limit: "23" });
  await click(page, "Tile Game");
  const dealt = await fields(page);
  await page.focus("#edges-kind");
  await press(page, "n");
  assert.deepEqual(await fields(page), dealt);
});

play("fast moves stay within Safari's limit, and a reload has the last", SMALL, async (page) => {
  const times = await page.evaluateHandle(() => {
    const [times, replace] = [[], history.replaceState.bind(history)];
    history.replaceState = (...state) => (times.push(performance.now()), replace(...state));
    for (const key of `${"2u".repeat(60)}23`) dispatchEvent(new KeyboardEvent("keydown", { key }));
    return times;
  });
  await idle(page);
  const changes = await times.jsonValue();
  assert.ok(
    changes.length > 0 && changes.slice(100).every((time, n) => time - changes[n] > 10_000),
  );
  await reload(page);
  await shows(page, "flood-moves", 2);

  const styles = ["page", "controls", "games"]
    .map((name) => readFileSync(new URL(`../page/${name}.css`, import.meta.url)))
    .join("");
  assert.doesNotMatch(styles, /light-dark\(/);
  assert.equal(styles.split("-webkit-user-select").length, styles.split(" user-select").length);
});

play("a reload that overtakes a move has it, and a link doesn't", SMALL, async (page) => {
  await press(page, "2", "3");
  await page.evaluate((stale) => history.replaceState(history.state, "", stale), SMALL);
  await reload(page);
  await shows(page, "flood-moves", 2);
  await visit(page, SMALL);
  await shows(page, "flood-moves", 0);
});

/** The selectors of those elements that are not wholly on the screen, or that something covers. */
const outOfReach = (page, selectors) =>
  page.evaluate(
    (selectors) =>
      selectors.filter((selector) => {
        const part = document.querySelector(selector);
        const { left, top, right, bottom } = part.getBoundingClientRect();
        const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return (
          left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || !part.contains(onTop)
        );
      }),
    selectors,
  );

play(
  "on a phone, the board and its buttons fit, and a notice covers none",
  "#flood",
  async (page) => {
    const parts = {
      flood: ["board", "verdict", "colours", "undo", "hint", "step", "play"],
      edges: ["board", "verdict", "undo", "pin", "solve"],
    };
    for (const [width, height] of [
      [390, 720],
      [740, 360],
      [320, 640],
    ]) {
      await page.setViewportSize({ width, height });
      for (const [game, ids] of Object.entries(parts)) {
        await visit(page, `#${game}?size=damaged`);
        await page.locator("#notice").waitFor();
        await page.evaluate(() => scrollTo(0, 0));
        assert.deepEqual(
          await outOfReach(
            page,
            ids.map((id) => `#${game}-${id}`),
          ),
          [],
          `${width}`,
        );
        assert.equal(
          await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
          true,
        );
      }
    }
  },
);

play(
  "the theme and the symbols are remembered",
  SIX,
  async (page) => {
    const pixels = () => page.locator("#flood-board").evaluate((canvas) => canvas.toDataURL());
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const [plain, before] = [await pixels(), await background()];
    await press(page, "c");
    await reload(page);
    assert.notEqual(await pixels(), plain);
    await press(page, "d");
    await reload(page);
    assert.notEqual(await background(), before);
  },
  { colorScheme: "dark" },
);

play("axe-core finds nothing serious in either theme", `${SIX}&moves=123`, async (page) => {
  await page.evaluate(`${axe.source}; null`);
  async function assertAccessible(state) {
    for (const theme of ["light", "dark"]) {
      const faults = await page.evaluate(async (theme) => {
        document.documentElement.dataset.theme = theme;
        const { violations } = await window.axe.run({ resultTypes: ["violations"] });
        const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
        return serious.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
      }, theme);
      assert.deepEqual(faults, [], `${state}, ${theme}`);
    }
  }
  await press(page, "u");
  await assertAccessible("Flood-It");
  await press(page, "o");
  await assertAccessible("the Open dialog");
  await click(page, "Cancel");
  await click(page, "Tile Game");
  await click(page, "Correct tiles…");
  await assertAccessible("the editor");
  await click(page, "Close");
  await page.selectOption("#edges-shape", "8x8");
  await click(page, "New");
  await click(page, "Solve");
  await assertAccessible("a search");
});
