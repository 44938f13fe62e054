// Puts beside the package what it ships but doesn't keep: its module, and the licences.

import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { buildModule, JS, ROOT } from "./modules.js";

copyFileSync(buildModule("package"), join(JS, "package.wasm"));
for (const licence of readdirSync(ROOT).filter((name) => name.startsWith("LICENSE"))) {
  copyFileSync(join(ROOT, licence), join(JS, licence));
}
