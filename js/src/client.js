// One call of the package: JavaScript's names and values in, and out again.
// `wasm/src/request.rs` is the other side.

/** @import { Pool } from "./pool.js" */
/** @import { Note } from "../index.js" */

import { text } from "./pool.js";

/** @typedef {Record<string, any>} Keys */

export class TilewrightError extends Error {
  /** @param {Note} note */
  constructor({ message, ...data }) {
    super(message);
    Object.assign(this, data, { name: "TilewrightError" });
  }
}

/** @param {string} name */
const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** @param {string} name */
const snake = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/**
 * @param {Keys} keys
 * @param {(name: string) => string} rename
 */
const renamed = (keys, rename) =>
  Object.fromEntries(Object.entries(keys).map(([name, value]) => [rename(name), value]));

/**
 * A record with JavaScript's names. The keys of its `after` are colours, and stay.
 * @param {Keys} keys
 * @returns {any}
 */
export function record(keys) {
  const own = renamed(keys, camel);
  for (const name of ["assumed", "breakdown"]) if (own[name]) own[name] = renamed(own[name], camel);
  return own;
}

/**
 * A count can have more digits than a number holds.
 * @param {Uint8Array} bytes
 */
export function parse(bytes) {
  const keys = JSON.parse(text(bytes).replace(/"count":(\d{16,})/, '"count":"$1"'));
  return typeof keys?.count === "string" ? { ...keys, count: BigInt(keys.count) } : keys;
}

/**
 * @param {Uint8Array} bytes
 * @returns {Note}
 */
function note(bytes) {
  const keys = parse(bytes);
  const settings = keys.settings.map((/** @type {Keys} */ it) => ({ ...it, name: camel(it.name) }));
  return { ...keys, settings };
}

/** @param {Note} told */
function warn({ kind, message }) {
  if (kind === "doubt" || kind === "warning") console.warn(`tilewright: ${message}`);
}

/** @param {unknown} input */
export const isFile = (input) =>
  typeof input === "string" ||
  input instanceof Blob ||
  input instanceof ArrayBuffer ||
  ArrayBuffer.isView(input);

/**
 * JSON would turn a number that isn't finite into a hole, and a typed array into an object.
 * @param {string} key
 * @param {any} value
 */
function plain(key, value) {
  if (typeof value === "bigint") return String(value);
  if (ArrayBuffer.isView(value)) return Array.from(/** @type {Uint8Array} */ (value));
  if (key === "time_limit" && value === Infinity) return null;
  const isLost = typeof value === "number" ? !Number.isFinite(value) : value === undefined;
  if (isLost && (value !== undefined || /^\d+$/.test(key)))
    throw new TypeError(`${value} is no value for "${camel(key)}"`);
  return value;
}

/**
 * @param {Pool} pool
 * @param {Keys} request Its `file` is text or bytes.
 * @param {Keys} options Any but `signal` and `onNote` are settings.
 * @param {(bytes: Uint8Array) => void} [onProgress]
 */
export async function call(pool, { file = "", ...request }, options, onProgress) {
  const { signal, onNote = warn, ...settings } = options;
  const head = { ...request, settings: renamed(settings, snake), is_watched: Boolean(onProgress) };
  const json = JSON.stringify(head, plain);
  const body =
    file === "" ? new Uint8Array() : new Uint8Array(await new Blob([file]).arrayBuffer());
  const listeners = {
    signal,
    onProgress,
    onNote: (/** @type {Uint8Array} */ it) => onNote(note(it)),
  };
  const { bytes, isRefusal } = await pool.call(json, body, listeners);
  if (isRefusal) throw new TilewrightError(note(bytes));
  return bytes;
}

/**
 * A call whose progress is a record. The signal ends it with the latest, once there is one.
 * @param {Pool} pool
 * @param {Keys} request
 * @param {Keys} options
 */
export async function search(pool, request, { signal, onProgress, ...options }) {
  if (!signal && !onProgress) return record(parse(await call(pool, request, options)));
  const stop = new AbortController();
  /** @type {Uint8Array | undefined} */
  let best;
  const stopIfAsked = () => best && signal?.aborted && stop.abort();
  signal?.addEventListener("abort", stopIfAsked);
  try {
    const reply = await call(pool, request, { ...options, signal: stop.signal }, (bytes) => {
      best = bytes;
      onProgress?.(record(parse(bytes)));
      stopIfAsked();
    });
    return record(parse(reply));
  } catch (error) {
    if (!best || !stop.signal.aborted) throw error;
    const latest = record(parse(best));
    return latest.optimal ? latest : { ...latest, interrupted: true };
  } finally {
    signal?.removeEventListener("abort", stopIfAsked);
  }
}
