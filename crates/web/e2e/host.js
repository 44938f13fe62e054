// Where the page comes from: `tilewright serve`, or with SITE set, that folder of static files.
// TILEWRIGHT names another binary than the debug build.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const DEBUG_BUILD = fileURLToPath(new URL("../../../target/debug/tilewright", import.meta.url));
export const BINARY = process.env.TILEWRIGHT ?? DEBUG_BUILD;
export const { SITE } = process.env;

const SUB_PATH = "/games/tilewright/";
const MEDIA_TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @typedef {{ url: string, stop: () => Promise<unknown> }} Host */

/** @returns {Promise<Host>} */
export const startHost = () => (SITE ? hostFolder(SITE) : serve());

/** @returns {Promise<Host>} */
export async function serve(port = 0) {
  // With no time limit, however slow the machine is, a search ends only by proof or by the page.
  const server = spawn(BINARY, ["serve", "--port", String(port), "--time-limit", "none"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  for await (const line of createInterface(server.stdout)) {
    const origin = line.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
    if (origin) return { url: `${origin}/`, stop: () => (server.kill("SIGKILL"), ended) };
  }
  assert.fail("the server printed no address");
}

/** @type {(folder: string) => Promise<Host>} As a plain host would: below a path, with no headers. */
async function hostFolder(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    const file =
      pathname.startsWith(SUB_PATH) && (await readFile(join(folder, name)).catch(() => {}));
    const type = MEDIA_TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(file ? 200 : 404, { "content-type": type }).end(file || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = async () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, stop };
}
