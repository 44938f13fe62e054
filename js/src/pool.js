// Workers for one WebAssembly module.
//
// A running module can't be told anything without shared memory, which needs special HTTP headers.
// So it reports each better answer as it goes, and is stopped by ending its worker.

/**
 * @typedef {{ module: WebAssembly.Module, head: string, body: Uint8Array }} Job
 * @typedef {"result" | "refusal" | "progress" | "note" | "panic" | "crash"} Message
 * @typedef {{ message: Message, bytes: Uint8Array, memory: number }} Said
 *
 * @typedef {object} Thread A worker of a browser, or of Node.
 * @property {(job: Job, hear: (said: Said) => void) => void} start
 * @property {() => void} rest Lets the program end while this is idle.
 * @property {() => void} end
 *
 * @typedef {object} Platform
 * @property {number} cores
 * @property {(url: URL) => Promise<WebAssembly.Module>} compile
 * @property {() => Thread} spawn
 *
 * @typedef {object} Listeners
 * @property {AbortSignal} [signal] Ends the call with the signal's reason.
 * @property {(bytes: Uint8Array) => void} [onProgress]
 * @property {(bytes: Uint8Array) => void} [onNote]
 */

/** A module never gives memory back, so a worker that has grown past this is not kept. */
const MOST_IDLE_BYTES = 128 << 20;
/** Quick calls must not wait for a search, even on one core. */
const LEAST_WORKERS = 4;

/** @param {Uint8Array} bytes */
export const text = (bytes) => new TextDecoder().decode(bytes);

export class Pool {
  /** @type {Thread[]} */
  #idle = [];
  /** @type {Set<() => void>} */
  #waiting = new Set();
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #module;
  #platform;
  #url;
  #room;

  /**
   * @param {Platform} platform
   * @param {URL} url The module, which is loaded at the first call.
   */
  constructor(platform, url) {
    this.#platform = platform;
    this.#url = url;
    this.#room = Math.max(platform.cores, LEAST_WORKERS);
  }

  /**
   * The module's reply, or its refusal.
   * @param {string} head
   * @param {Uint8Array} body
   * @param {Listeners} listeners
   * @returns {Promise<{ bytes: Uint8Array, isRefusal: boolean }>}
   */
  async call(head, body, listeners) {
    this.#module ??= this.#platform.compile(this.#url);
    const module = await this.#module.catch((error) => {
      this.#module = undefined;
      throw error;
    });
    await this.#enter(listeners.signal);
    try {
      listeners.signal?.throwIfAborted();
      return await this.#run({ module, head, body }, listeners);
    } finally {
      this.#leave();
    }
  }

  /**
   * @param {Job} job
   * @param {Listeners} listeners
   */
  async #run(job, { signal, onProgress, onNote }) {
    const thread = this.#idle.pop() ?? this.#platform.spawn();
    const over = new AbortController();
    /** @type {Said | undefined} */
    let last;
    try {
      last = await new Promise((resolve, reject) => {
        signal?.addEventListener("abort", () => reject(signal.reason), { signal: over.signal });
        thread.start(job, (said) => {
          if (over.signal.aborted || signal?.aborted) return;
          try {
            if (said.message === "progress") onProgress?.(said.bytes);
            else if (said.message === "note") onNote?.(said.bytes);
            else if (said.message === "result" || said.message === "refusal") resolve(said);
            else reject(failure(said));
          } catch (error) {
            reject(error);
          }
        });
      });
      return { bytes: /** @type {Said} */ (last).bytes, isRefusal: last?.message === "refusal" };
    } finally {
      over.abort();
      if (last && last.memory <= MOST_IDLE_BYTES) {
        thread.rest();
        this.#idle.push(thread);
      } else thread.end();
    }
  }

  /**
   * Waits for a place among the running calls.
   * @param {AbortSignal} [signal]
   * @returns {Promise<void> | void}
   */
  #enter(signal) {
    if (this.#room > 0) return void this.#room--;
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      this.#waiting.add(resolve);
      signal?.addEventListener(
        "abort",
        () => this.#waiting.delete(resolve) && reject(signal.reason),
      );
    });
  }

  #leave() {
    const [next] = this.#waiting;
    if (this.#waiting.delete(next)) next();
    else this.#room++;
  }
}

/**
 * A module that can't have more memory stops without a word, where any other fault panics first.
 * @param {Said} said
 */
function failure({ message, bytes }) {
  const cause = message === "crash" ? "stopped, most likely for lack of memory" : "has a fault";
  return new Error(`tilewright's solver ${cause}: ${text(bytes)}`);
}
