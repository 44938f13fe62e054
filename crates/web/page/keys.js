// The page's keys. Each is declared by its button, in `aria-keyshortcuts`.

import { ARROWS, takesKeys } from "./dom.js";
import { showNotes } from "./notice.js";

export function offerKeys() {
  addEventListener("keydown", (event) => {
    const elsewhere = takesKeys(event.target) || document.querySelector("dialog[open]");
    if (elsewhere || event.altKey || event.defaultPrevented) return;
    if (event.key === "Escape") showNotes([]);
    else if (ARROWS[event.key]) takeToBoard(event);
    else pressButton(event);
  });
}

/**
 * Arrows play on the board, wherever the focus was.
 * @param {KeyboardEvent} event
 */
function takeToBoard(event) {
  const board = document.querySelector("main:not([hidden]) [role=application]");
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (board instanceof HTMLElement || board instanceof SVGElement) board.focus();
  board?.dispatchEvent(new KeyboardEvent("keydown", { key: event.key }));
}

/** @param {KeyboardEvent} event */
function pressButton(event) {
  const key = shortcut(event);
  if (!key) return;
  const marked = document.querySelectorAll(`button[aria-keyshortcuts="${CSS.escape(key)}" i]`);
  const target = [...marked].find((candidate) => !candidate.closest("[hidden], dialog"));
  if (!target) return;
  // Not click(), which a button ignores while an earlier key has yet to enable it.
  target.dispatchEvent(new Event("click"));
  event.preventDefault();
}

/** @param {KeyboardEvent} event */
function shortcut({ key, ctrlKey, metaKey, shiftKey }) {
  if (!ctrlKey && !metaKey) return key;
  return { z: shiftKey ? "R" : "U", y: "R" }[key.toLowerCase()];
}
