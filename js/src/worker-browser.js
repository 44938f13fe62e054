import { workOn } from "./worker.js";

const work = workOn((said) => postMessage(said));
addEventListener("message", (event) => work(event.data));
