// Builds the WebAssembly modules.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const JS = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = resolve(JS, "..");

const TARGET = "wasm32-unknown-unknown";
/** Vectors, and room for the deepest search. */
const FLAGS = "-C target-feature=+simd128 -C link-arg=-zstack-size=4194304";

/** @type {(program: string, ...words: string[]) => string} */
const output = (program, ...words) => execFileSync(program, words, { encoding: "utf8" }).trim();

/** A PATH whose Rust has the target. If the present one's doesn't, the least Rust is installed. */
function pathWithTarget() {
  const path = process.env.PATH ?? "";
  if (existsSync(output("rustc", "--print", "target-libdir", "--target", TARGET))) return path;
  const least = /^rust-version = "(.*)"/m.exec(readFileSync(join(ROOT, "Cargo.toml"), "utf8"))?.[1];
  console.error(
    `This Rust lacks ${TARGET}, so ${least} is used. Or run: rustup target add ${TARGET}`,
  );
  return output(join(ROOT, ".ci/rust"), `${least}.0`, TARGET) + delimiter + path;
}

/**
 * Builds a module, and gives its path.
 * @param {"first" | "page" | "package"} name
 */
export function buildModule(name) {
  const directory = join(resolve(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target")), "js");
  const profile = name === "first" ? "wasm-small" : "wasm";
  const words = ["--locked", "--package", "tilewright-wasm", "--bin", name, "--profile", profile];
  execFileSync("cargo", ["build", ...words, "--target", TARGET, "--target-dir", directory], {
    cwd: ROOT,
    env: { ...process.env, PATH: pathWithTarget(), RUSTFLAGS: FLAGS },
    stdio: ["ignore", process.stderr, process.stderr],
  });
  return join(directory, TARGET, profile, `${name}.wasm`);
}
