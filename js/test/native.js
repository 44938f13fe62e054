// The command, whose answers the package must give. TILEWRIGHT names another than the debug build.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../scripts/modules.js";

const BINARY = process.env.TILEWRIGHT ?? join(ROOT, "target/debug/tilewright");

/** The records of a command line. */
export function native(words, input) {
  const options = { cwd: ROOT, input, encoding: "utf8", stdio: "pipe" };
  const output = execFileSync(BINARY, [...words.split(" "), "--format", "json"], options);
  return output.trim().split("\n").map(JSON.parse);
}
