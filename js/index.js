// The package in a browser.

import { api } from "./src/api.js";
import { browser } from "./src/platform-browser.js";
import { Pool } from "./src/pool.js";

export { TilewrightError } from "./src/client.js";

const module = new URL("./package.wasm", import.meta.url);
export const { flood, edges } = api(new Pool(browser, module));
