// What only the static page has. Its games are tested with the page's own tests.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { JS } from "../scripts/modules.js";
import { host, newPage } from "./browser.js";

const SITE = join(JS, "site");

const idle = (page) => page.waitForSelector("body[aria-busy=false]");

async function visit(test, url) {
  const page = await newPage(test);
  await page.goto(url);
  await idle(page);
  await page.keyboard.press("Shift");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return page;
}

test("the first move needs at most 400 KB", async (test) => {
  const [{ url, sent }, page] = [await host(test, SITE), await newPage(test)];
  await page.addInitScript(() => (navigator.serviceWorker.register = async () => {}));
  await page.goto(url);
  await idle(page);
  await page.keyboard.press("h");
  await idle(page);
  const files = new Map(sent.map(({ name, file }) => [name, gzipSync(file).length]));
  const bytes = [...files.values()].reduce((sum, size) => sum + size);
  test.diagnostic(`${bytes} bytes, of which the module has ${files.get("first.wasm")}`);
  assert(files.has("first.wasm") && bytes <= 400_000);
});

test("it can be installed, and plays both games offline after one visit", async (test) => {
  const { url, stop } = await host(test, SITE);
  const page = await visit(test, url);
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  stop();
  await page.reload();
  await idle(page);
  await page.click("#edges-tab");
  await page.waitForSelector("[data-tile]");
});

test("a new version replaces the kept one", async (test) => {
  const folder = mkdtempSync(join(tmpdir(), "tilewright-"));
  test.after(() => rmSync(folder, { recursive: true }));
  cpSync(SITE, folder, { recursive: true });
  const page = await visit(test, (await host(test, folder)).url);
  const edit = (name, old, text) =>
    writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replace(old, text));
  edit("index.html", "<body", "<body data-version=next");
  edit("service-worker.js", 'VERSION = "', 'VERSION = "next');
  await page.reload();
  await page.waitForSelector("body[data-version=next]");
  assert.equal(await page.evaluate(async () => (await caches.keys()).length), 1);
});
