// The package in Node.

import { api } from "./src/api.js";
import { node } from "./src/platform-node.js";
import { Pool } from "./src/pool.js";

export { TilewrightError } from "./src/client.js";

const module = new URL("./package.wasm", import.meta.url);
export const { flood, edges } = api(new Pool(node, module));
