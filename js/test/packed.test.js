// The packed archive, installed outside the checkout. `npm run build` must have run.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build, createServer } from "vite";
import { JS } from "../scripts/modules.js";
import { host, newPage } from "./browser.js";

const root = mkdtempSync(join(tmpdir(), "tilewright-"));
const run = (program, ...words) => execFileSync(program, words, { cwd: root, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(root, name), text);

const solving = (from) => `
  import { flood } from "${from}";
  const { moves, optimal } = await flood.solve({ board: [[1, 2], [2, 3]] }, { timeLimit: 60 });
  const result = [...moves, optimal].join();`;
const pageOf = (from) => `<script type="module">${solving(from)}; document.title = result</script>`;

async function solves(test, url) {
  const page = await newPage(test);
  await page.goto(url);
  await page.waitForFunction(() => document.title);
  assert.equal(await page.title(), "2,3,true");
}

before(() => {
  write("package.json", '{"type":"module"}');
  const archive = run("npm", "pack", JS, "--ignore-scripts", "--silent").trim();
  run("npm", "install", "--no-audit", "--no-fund", `./${archive}`);
  write("index.html", pageOf("tilewright"));
});

after(() => rmSync(root, { recursive: true }));

test("in Node, with its types", () => {
  const program = `${solving("tilewright")}; console.log(result)`;
  assert.equal(run("node", "--input-type=module", "--eval", program), "2,3,true\n");
  const misuse = "// @ts-expect-error\nflood.solve([[1]], { timeLimit: 'long' })";
  write("typed.ts", `${program}\n${misuse}`);
  const flags = "--noEmit --strict --module nodenext --target es2022".split(" ");
  run(join(JS, "node_modules/.bin/tsc"), ...flags, "typed.ts");
});

test("as a plain module", async (test) => {
  write("plain.html", pageOf("./node_modules/tilewright/index.js"));
  await solves(test, `${(await host(test, root)).url}plain.html`);
});

test("built by Vite", async (test) => {
  await build({ root, base: "./", logLevel: "error" });
  await solves(test, (await host(test, join(root, "dist"))).url);
});

test("under Vite's development server", async (test) => {
  const server = await createServer({
    root,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  test.after(() => server.close());
  await solves(test, (await server.listen()).resolvedUrls.local[0]);
});
