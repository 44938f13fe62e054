/** @import { Platform } from "./pool.js" */

/** @type {Platform} */
export const browser = {
  cores: globalThis.navigator?.hardwareConcurrency ?? 1,

  // Streaming would need the host to know the module's media type.
  async compile(url) {
    const response = await fetch(url).catch(() => undefined);
    if (!response?.ok) throw new Error(`The solver can't be loaded from ${url}.`);
    return WebAssembly.compile(await response.arrayBuffer());
  },

  spawn() {
    const worker = new Worker(new URL("./worker-browser.js", import.meta.url), { type: "module" });
    return {
      start(job, hear) {
        const bytes = new TextEncoder().encode("its worker can't be started");
        worker.onmessage = (event) => hear(event.data);
        worker.onerror = () => hear({ message: "panic", bytes, memory: Infinity });
        worker.postMessage(job);
      },
      rest() {},
      end: () => worker.terminate(),
    };
  },
};
