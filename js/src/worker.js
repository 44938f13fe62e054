// A worker: runs one call at a time in a WebAssembly module, and passes on what that says.
// `wasm/src/host.rs` is the other side.

/** @import { Job, Said } from "./pool.js" */

const MESSAGES = /** @type {const} */ (["result", "refusal", "progress", "note", "panic"]);

/**
 * @param {(said: Said) => void} say
 * @returns {(job: Job) => void}
 */
export function workOn(say) {
  /** @type {{ memory: WebAssembly.Memory, call: () => void } | undefined} */
  let exports;
  /** @type {Uint8Array[]} */
  let parts = [];
  const heap = () => new Uint8Array(exports?.memory.buffer ?? new ArrayBuffer(0));
  // Addresses past 2 GB arrive as negative numbers.
  const host = {
    now: () => performance.now(),
    length: (/** @type {number} */ part) => parts[part].length,
    read: (/** @type {number} */ part, /** @type {number} */ to) =>
      heap().set(parts[part], to >>> 0),
    /** @type {(message: number, from: number, length: number) => void} */
    write(message, from, length) {
      const bytes = heap().slice(from >>> 0, (from >>> 0) + length);
      say({ message: MESSAGES[message], bytes, memory: heap().length });
    },
  };
  return async ({ module, head, body }) => {
    try {
      exports ??= /** @type {any} */ ((await WebAssembly.instantiate(module, { host })).exports);
      parts = [new TextEncoder().encode(head), body];
      exports?.call();
    } catch (error) {
      say({ message: "crash", bytes: new TextEncoder().encode(String(error)), memory: Infinity });
    }
  };
}
