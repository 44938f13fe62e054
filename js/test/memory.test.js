import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { JS } from "../scripts/modules.js";

const PROGRAM = `
  import { flood } from "tilewright";
  const fault = await flood.generate({ size: 2000, count: 20 }).catch((error) => error);
  console.log(fault.message, (await flood.solve([[1, 2]])).moves);`;

test("running out of memory is an error, and the next call works", () => {
  const words = ["--wasm-max-mem-pages=512", "--input-type=module", "--eval", PROGRAM];
  const output = execFileSync(process.execPath, words, { cwd: JS, encoding: "utf8" });
  assert.match(output, /lack of memory.*\[ '2' \]/);
});
