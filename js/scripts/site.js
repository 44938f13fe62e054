// Writes `site/`: the page that `tilewright serve` shows, with WebAssembly behind its seam.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { buildModule, JS, ROOT } from "./modules.js";

const SITE = join(JS, "site");
const WORKERS = ["platform-browser.js", "pool.js", "worker-browser.js", "worker.js"];

/** The policy has the browser refuse any request to another site. */
const HEAD = `
    <meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'" />
    <link rel="manifest" href="manifest.webmanifest" />
    <link rel="apple-touch-icon" href="icon-192.png" />
    <script type="module" src="install.js"></script>
    <title>`;

/** @type {(name: string, change: (text: string) => string) => void} */
const edit = (name, change) =>
  writeFileSync(join(SITE, name), change(readFileSync(join(SITE, name), "utf8")));

const [first, page] = [buildModule("first"), buildModule("page")];
rmSync(SITE, { recursive: true, force: true });
for (const folder of [join(ROOT, "crates/web/page"), join(JS, "static")]) {
  cpSync(folder, SITE, { recursive: true, filter: (file) => !file.endsWith(".d.ts") });
}
for (const name of WORKERS) cpSync(join(JS, "src", name), join(SITE, "src", name));
cpSync(first, join(SITE, "first.wasm"));
cpSync(page, join(SITE, "page.wasm"));
edit("index.html", (html) => html.replace("\n    <title>", HEAD));

const files = readdirSync(SITE, { recursive: true, encoding: "utf8" })
  .filter((name) => name !== "service-worker.js" && statSync(join(SITE, name)).isFile())
  .sort();
const hash = createHash("sha256");
for (const name of files) hash.update(name).update(readFileSync(join(SITE, name)));
const urls = files.map((name) => (name === "index.html" ? "./" : name.replaceAll(sep, "/")));
const facts = `const VERSION = "${hash.digest("hex")}";\nconst FILES = ${JSON.stringify(urls)};\n`;
edit("service-worker.js", (worker) => facts + worker);
cpSync(join(ROOT, "LICENSE-THIRD-PARTY"), join(SITE, "third-party-notices.txt"));
console.log(`Wrote ${SITE}`);
