// What the player does, taken strictly in order.

import { button, element } from "./dom.js";
import { complain, notify } from "./notice.js";

let last = Promise.resolve();
let waiting = 0;

/**
 * Runs an action after all earlier ones, so that fast keys never act on a stale position.
 * @param {() => unknown} action
 */
export function act(action) {
  document.body.ariaBusy = String(++waiting > 0);
  last = last
    .then(() => notify(""))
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

/**
 * Follows a list of buttons that have numbers as their values.
 * @param {string} id
 * @param {(value: number) => unknown} action
 */
export function onPickFrom(id, action) {
  /** @param {Event} event */
  const pick = ({ target }) => {
    const item = target instanceof Element && target.closest("button");
    if (item) act(() => action(Number(item.value)));
  };
  element(id).addEventListener("click", pick, { capture: true });
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
