// Requests to the server, which alone knows the rules.

/**
 * @param {string} route
 * @param {object} body A blob goes as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 */
async function post(route, body, signal) {
  const content =
    body instanceof Blob
      ? { body }
      : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(`api/${route}`, { method: "POST", signal, ...content }).catch(() => {
    throw new Error("The server doesn't answer. Is tilewright serve still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @template Reply
 * @param {string} route
 * @param {object} body
 * @returns {Promise<Reply>}
 */
export async function ask(route, body) {
  return (await post(route, body)).json();
}

/**
 * Hands on each better answer of a search, until it ends. The signal stops it, on the server too.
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
    for (let read; (read = await reader?.read())?.value !== undefined && !signal.aborted;) {
      const lines = (unfinished + read?.value).split("\n");
      unfinished = lines.pop() ?? "";
      const latest = lines.at(-1);
      if (latest) onAnswer(JSON.parse(latest));
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** The browser draws the seed, so that the server's answers depend on its requests alone. */
export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
