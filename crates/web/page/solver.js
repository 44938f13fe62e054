// The seam: the only module that talks to the solver, which alone knows the rules.
//
// This one asks `tilewright serve`. The static page has another in its place, with the same two
// functions, which asks a WebAssembly module. Both lead to the routes in `src/routes.rs`.

import { Refusal } from "./notes.js";

/** The type of a refusal that comes as data. */
const NOTE = "application/problem+json";

/**
 * The reply of a route.
 * @template Reply
 * @param {string} route Such as `flood/play`, or `flood/read?wrap=true`.
 * @param {object} body A blob goes as it is, and anything else as JSON.
 * @returns {Promise<Reply>}
 */
export async function ask(route, body) {
  return (await post(route, body)).json().catch(lostServer);
}

/**
 * Hands on each better answer of a search, until it ends or the signal stops it. Answers that are
 * overtaken may be skipped, and none comes after the signal.
 * @template Answer
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(answer: Answer) => void} onAnswer
 */
export async function watch(route, body, signal, onAnswer) {
  try {
    const response = await post(route, body, signal);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let read; (read = await reader?.read().catch(lostServer))?.value && !signal.aborted;) {
      const lines = (unfinished + read.value).split("\n");
      unfinished = lines.pop() ?? "";
      const latest = JSON.parse(lines.at(-1) ?? "null");
      if (latest?.refusal) throw new Refusal(latest.refusal);
      if (latest) onAnswer(latest);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
async function post(route, body, signal) {
  const isFile = body instanceof Blob;
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { accept: NOTE, ...(!isFile && { "content-type": "application/json" }) },
    body: isFile ? body : JSON.stringify(body),
    signal,
  }).catch(lostServer);
  if (!response.ok) throw new Refusal(await response.json().catch(lostServer));
  return response;
}

/** @returns {never} */
function lostServer() {
  throw new Error("The server doesn't answer. Is tilewright serve still running?");
}
