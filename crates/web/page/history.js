// Changing the browser's address, no faster than it allows.
//
// Safari throws after 100 changes in 10 seconds. So a change may have to wait, and is then merged
// with those that follow. Firefox also ignores a change that comes once a reload is under way.
//
// So a reload can't trust the address. Each entry of the history has a random mark as its state,
// and storage says what the last one is meant to show. A link or a bookmark has no mark.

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
  /** @type {{ mark: number | null, hash: string } | null} */
  const meant = recall("entry");
  return meant?.mark && meant.mark === history.state ? meant.hash : location.hash;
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
  if (!pending) return;
  const { hash, isNew } = pending;
  if (allowance > 0) {
    if (isNew) history.pushState(Math.random(), "", hash);
    else history.replaceState(history.state ?? Math.random(), "", hash);
    pending = null;
    if (allowance-- === BURST) setTimeout(recover, REST_MS);
  }
  remember("entry", { mark: history.state, hash });
}

function recover() {
  if (++allowance < BURST) setTimeout(recover, REST_MS);
  flush();
}

addEventListener("popstate", () => ([pending, keeping] = [null, false]));
