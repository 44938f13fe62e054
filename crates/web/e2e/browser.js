// Starts a server and a Chromium for a file of tests, and gives each test a page of its own.
// TILEWRIGHT and CHROMIUM name other programs than the debug build and the one on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const DEBUG_BUILD = fileURLToPath(new URL("../../../target/debug/tilewright", import.meta.url));
export const BINARY = process.env.TILEWRIGHT ?? DEBUG_BUILD;

let server, browser, origin;

before(async () => {
  // With no time limit, however slow the machine is, a search ends only by proof or by the page.
  server = spawn(BINARY, ["serve", "--port", "0", "--time-limit", "none"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  for await (const line of createInterface(server.stdout)) {
    origin = line.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
    if (origin) break;
  }
  assert.ok(origin, "the server printed no address");
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  server.kill();
  await browser?.close();
});

/** A test that starts at an address. It fails on any script error, or request to another site. */
export function play(name, address, body, contextOptions = {}) {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...contextOptions });
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("request", (request) => request.url().startsWith(origin) || faults.push(request.url()));
    try {
      await page.goto(`${origin}/${address}`);
      await idle(page);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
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
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    typeof content === "string" ? content : [...content],
  );
  await idle(page);
}

/** The fields of the page's address. */
export const fields = (page) => Object.fromEntries(new URLSearchParams(page.url().split("?")[1]));

export const hash = (page) => new URL(page.url()).hash;
