// The static page's side of the seam: the two functions of the page's own `solver.js`, answered by
// WebAssembly in workers. A small module plays Flood-It, so that the first move needs no more.

import { Refusal } from "./notes.js";
import { browser } from "./src/platform-browser.js";
import { Pool, text } from "./src/pool.js";

const first = new Pool(browser, new URL("first.wasm", import.meta.url));
const whole = new Pool(browser, new URL("page.wasm", import.meta.url));

/** The small module is built for size, so a harder search goes to the faster one. */
const MOST_EASY_CELLS = 400;

/** Milliseconds between two answers of a search: a frame, or the time in which tiles glide. */
const [FRAME, GLIDE] = [16, 250];

/**
 * @template Reply
 * @param {string} route
 * @param {object} body
 * @returns {Promise<Reply>}
 */
export async function ask(route, body) {
  return JSON.parse(text(await call(route, body, {})));
}

/**
 * @template Answer
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(answer: Answer) => void} onAnswer
 */
export async function watch(route, body, signal, onAnswer) {
  /** @type {Uint8Array | undefined} */
  let latest;
  const show = () => {
    const bytes = latest;
    latest = undefined;
    if (bytes && !signal.aborted) onAnswer(JSON.parse(text(bytes)));
  };
  const timer = setInterval(show, route.startsWith("flood") ? FRAME : GLIDE);
  try {
    latest = await call(route, body, { signal, onProgress: (bytes) => (latest = bytes) });
    show();
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    clearInterval(timer);
  }
}

/**
 * @param {string} route
 * @param {object} body
 * @param {import("./src/pool.js").Listeners} listeners
 */
async function call(route, body, listeners) {
  const sent =
    body instanceof Blob
      ? new Uint8Array(await body.arrayBuffer())
      : new TextEncoder().encode(JSON.stringify(body));
  const pool = poolFor(route, body);
  const { bytes, isRefusal } = await pool.call(route, sent, listeners);
  if (isRefusal) throw new Refusal(JSON.parse(text(bytes)));
  return bytes;
}

/**
 * @param {string} route
 * @param {any} body
 */
function poolFor(route, { level }) {
  if (route === "flood/solve")
    return level.free || level.cells.length > MOST_EASY_CELLS ? whole : first;
  return route === "flood/generate" || route === "flood/play" ? first : whole;
}
