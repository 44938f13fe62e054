// Starts a host and a browser for a file of tests, and gives each test a page of its own.
// BROWSER is `chromium`, the default, or `firefox`. Either is the one on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { chromium, firefox } from "playwright-core";
import { BINARY, startHost } from "./host.js";

export const IS_FIREFOX = process.env.BROWSER === "firefox";

/** @type {(command: string) => string} */
const which = (command) => execFileSync("which", [command], { encoding: "utf8" }).trim();

let host, browser;

before(async () => {
  host = await startHost();
  browser = await (IS_FIREFOX
    ? firefox.launch({
        channel: "moz-firefox",
        executablePath: which("firefox-esr"),
        firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
      })
    : chromium.launch({
        executablePath: process.env.CHROMIUM ?? which("chromium"),
        args: ["--disable-gpu", "--disable-quic"],
      }));
});

after(() => Promise.all([host?.stop(), browser?.close()]));

/**
 * A test that starts at an address. It fails on any script error, or request to another site.
 * @param {string} name
 * @param {string} address
 * @param {(page: import("playwright-core").Page) => Promise<unknown>} body
 * @param {import("playwright-core").BrowserContextOptions & { skip?: unknown }} options
 */
export function play(name, address, body, { skip, ...contextOptions } = {}) {
  test(name, { skip: Boolean(skip) }, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...contextOptions });
    context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("request", (request) => {
      if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) faults.push(request.url());
    });
    try {
      await visit(page, address);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** Loads the page afresh at an address. */
export async function visit(page, address, url = host.url) {
  await page.goto("about:blank");
  await page.goto(url + address);
  await idle(page);
}

export async function reload(page) {
  await page.reload();
  await idle(page);
}

/** Waits until the page has carried out all that it was told. */
export const idle = (page) => page.waitForSelector("body[aria-busy=false]");

/** Waits until an element's text is this string, or matches this pattern. */
export async function shows(page, id, text) {
  const element = page.locator(`#${id}`);
  const hasText = text instanceof RegExp ? text : new RegExp(`^${text}$`);
  await element
    .filter({ hasText })
    .waitFor()
    .catch(async () => assert.fail(`#${id} shows "${await element.textContent()}", not ${text}`));
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await idle(page);
}

export async function click(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await idle(page);
}

/** Pastes text, or a PNG given as a buffer. */
export async function paste(page, content) {
  await page.evaluate(
    (content) => {
      const clipboardData = new DataTransfer();
      if (typeof content === "string") clipboardData.setData("text/plain", content);
      else
        clipboardData.items.add(
          new File([new Uint8Array(content)], "a.png", { type: "image/png" }),
        );
      // Firefox empties the data of a ClipboardEvent that a script has made.
      const event = Object.assign(new Event("paste", { bubbles: true }), { clipboardData });
      document.body.dispatchEvent(event);
    },
    typeof content === "string" ? content : [...content],
  );
  await idle(page);
}

export const hash = (page) => page.evaluate(() => location.hash);

/** The fields of the page's address. */
export const fields = async (page) =>
  Object.fromEntries(new URLSearchParams((await hash(page)).split("?")[1]));

/** Waits until the address has these fields, which may lag behind many fast moves. */
export const hasFields = (page, expected) =>
  page
    .waitForFunction((expected) => {
      const fields = new URLSearchParams(location.hash.split("?")[1]);
      return Object.entries(expected).every(([key, value]) => (fields.get(key) ?? "") === value);
    }, expected)
    .catch(async () => assert.fail(`${await hash(page)} lacks ${JSON.stringify(expected)}`));

/** The number that a score shows. */
export const score = async (page, id) =>
  Number((await page.textContent(`#${id}`)).replaceAll(",", ""));

/** Clicks the middle of a cell on a Flood-It board of squares. */
export async function clickCell(page, row, col) {
  const [rows, cols] = (await fields(page)).size.split("x");
  const board = page.locator("#flood-board");
  const { width, height } = await board.boundingBox();
  await board.click({
    position: { x: ((col - 0.5) * width) / cols, y: ((row - 0.5) * height) / rows },
  });
  await idle(page);
}

export const tile = (page, number) => page.locator(`[data-tile="${number - 1}"]`);

/** Presses Certificate, and gives the command line's verdict on the file that is saved. */
export async function checkedCertificate(page) {
  const blobs = await page.evaluateHandle(() => {
    const [blobs, create] = [[], URL.createObjectURL];
    URL.createObjectURL = (blob) => (blobs.push(blob), create(blob));
    return blobs;
  });
  // Firefox's driver reports no download.
  await Promise.all([IS_FIREFOX || page.waitForEvent("download"), click(page, "Certificate")]);
  await shows(page, "notice-text", /^To confirm it/);
  const input = await blobs.evaluate(([blob]) => blob.text());
  const command = ["check", "-", "--format", "json"];
  return JSON.parse(execFileSync(BINARY, command, { input, encoding: "utf8" }).split("\n")[0]);
}
