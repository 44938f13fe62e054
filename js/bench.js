// Times the package beside a native binary on one thread, and the static page's first hint.
// Usage: npm run bench -- BINARY BOARDS, after `npm run build` and `npm run site`.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { edges, flood } from "tilewright";
import { host, newPage } from "./test/browser.js";
import { JS } from "./scripts/modules.js";

const [binary, boards] = process.argv.slice(2);
const ROUNDS = 3;

/** @param {() => unknown} work */
async function seconds(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** @type {(name: string, game: typeof flood | typeof edges, words: string, input: string) => Promise<void>} */
async function race(name, game, words, input) {
  const line = `${words} solve - -j 1 --time-limit none --format json`.split(" ");
  let [native, ours] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    native = Math.min(native, await seconds(() => execFileSync(binary, line, { input })));
    ours = Math.min(ours, await seconds(() => game.solveMany(input, { timeLimit: null })));
  }
  console.log(
    `| ${name} | ${[native, ours, ours / native].map((it) => it.toFixed(2)).join(" | ")} |`,
  );
}

console.log("| work | native, s | WebAssembly, s | ratio |\n|---|---|---|---|");
await race("Flood-It", flood, "flood", readFileSync(boards, "utf8"));
const tiles = await edges.generate({ board: [5, 5], colours: 100, count: 3, seed: 1 });
await race(
  "Tile Game, three of 5x5",
  edges,
  "edges",
  tiles.map((it) => JSON.stringify(it)).join("\n"),
);

/** @type {(() => unknown)[]} */
const endings = [];
const scope = { after: (/** @type {() => unknown} */ end) => endings.push(end) };
const [{ url }, page] = [await host(scope, join(JS, "site")), await newPage(scope)];
const devtools = await page.context().newCDPSession(page);
await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
const load = await seconds(async () => {
  await page.goto(url);
  await page.waitForSelector("body[aria-busy=false]");
});
const hint = await seconds(async () => {
  await page.keyboard.press("h");
  await page.waitForSelector(".hinted");
});
console.log(
  `\nSlowed 4 times, the page loads in ${load.toFixed(2)} s, and hints in ${hint.toFixed(2)} s.`,
);
await Promise.all(endings.map((end) => end()));
