import { parentPort } from "node:worker_threads";
import { workOn } from "./worker.js";

parentPort?.on(
  "message",
  workOn((said) => parentPort?.postMessage(said)),
);
