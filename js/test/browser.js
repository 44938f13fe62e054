// Chromium, and a plain host of static files on the loopback.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

const MEDIA_TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" }; // prettier-ignore
const SUB_PATH = "/some/where/";

/** A page that is closed when the test ends. */
export async function newPage(test) {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
  });
  test.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  return page;
}

/** Serves a folder below a path, with no special headers, and notes what it has sent. */
export async function host(test, folder) {
  const sent = [];
  const server = createServer(async (request, response) => {
    const name =
      new URL(request.url, "http://localhost").pathname.slice(SUB_PATH.length) || "index.html";
    const file = await readFile(join(folder, name)).catch(() => {});
    if (file) sent.push({ name, file });
    const type = MEDIA_TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(file ? 200 : 404, { "content-type": type }).end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  test.after(stop);
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, sent, stop };
}
