// Changing the browser's address, no faster than it allows.
//
// Safari throws after 100 changes in 10 seconds. So a change may have to wait, and is then merged
// with those that follow. Meanwhile it is kept in storage, where a reload finds it.

import { recall, remember } from "./storage.js";

/** Any 10 seconds see at most a burst, and 25 changes more. */
const BURST = 60;
const REST_MS = 400;

let allowance = BURST;
/** @type {{ hash: string, isNew: boolean } | null} */
let pending = null;
let keeping = false;

/** The address that the page opens at. */
export function firstHash() {
  /** @type {{ shown: string, meant: string } | null} */
  const late = recall("address");
  return late?.shown === location.hash ? late.meant : location.hash;
}

/** @param {string} hash */
export function showHash(hash) {
  pending = { hash, isNew: keeping || pending?.isNew === true };
  keeping = false;
  flush();
}

/** Keeps the present game in the browser's history, so that Back returns to it. */
export function keepAddress() {
  keeping = true;
}

function flush() {
  if (pending && allowance > 0) {
    history[pending.isNew ? "pushState" : "replaceState"](null, "", pending.hash);
    pending = null;
    if (allowance-- === BURST) setTimeout(recover, REST_MS);
  }
  remember("address", pending && { shown: location.hash, meant: pending.hash });
}

function recover() {
  if (++allowance < BURST) setTimeout(recover, REST_MS);
  flush();
}

addEventListener("popstate", () => ([pending, keeping] = [null, false]));
