/** @import { Platform } from "./pool.js" */

import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

/** @type {Platform} */
export const node = {
  cores: availableParallelism(),

  compile: async (url) => WebAssembly.compile(await readFile(url)),

  spawn() {
    // The program's own flags, such as --input-type, are not meant for this worker.
    const worker = new Worker(new URL("./worker-node.js", import.meta.url), { execArgv: [] });
    /** @type {Parameters<ReturnType<Platform["spawn"]>["start"]>[1]} */
    let listener = () => {};
    worker.on("message", (said) => listener(said));
    worker.on("error", (error) => {
      listener({ message: "crash", bytes: Buffer.from(String(error)), memory: Infinity });
    });
    return {
      start(job, hear) {
        listener = hear;
        worker.ref();
        worker.postMessage(job);
      },
      rest: () => worker.unref(),
      end: () => void worker.terminate(),
    };
  },
};
