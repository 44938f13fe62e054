// What the player does, taken strictly in order, and the notice that tells when it fails.

import { button, element } from "./dom.js";

let last = Promise.resolve();
let waiting = 0;

/**
 * Runs an action after all earlier ones, so that fast keys never act on a stale position.
 * @param {() => unknown} action
 */
export function act(action) {
  document.body.ariaBusy = String(++waiting > 0);
  last = last
    .then(action)
    .catch(complain)
    .then(() => {
      document.body.ariaBusy = String(--waiting > 0);
    });
  return last;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  button(id).addEventListener("click", () => act(action));
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function complain(error) {
  notify(messageOf(error));
}

/** @param {string[]} lines None dismiss the notice. */
export function notify(...lines) {
  element("notice").hidden = lines.length === 0;
  element("notice-text").textContent = lines.join("\n");
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

button("notice-close").addEventListener("click", () => notify());
