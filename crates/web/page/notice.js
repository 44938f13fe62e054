// The notice below the main buttons. It takes room of its own, and so covers nothing.

import { button, element } from "./dom.js";
import { messageOf } from "./notes.js";

/** What is worth knowing about the game, for as long as it is played. @type {string[]} */
let standing = [];
/** What came of the player's last action. */
let passing = "";

/** @param {string[]} lines */
export function showNotes(lines) {
  standing = lines;
  notify("");
}

/** @param {string} text It stays until the player's next action. */
export function notify(text) {
  passing = text;
  const whole = [passing, ...standing].filter(Boolean).join("\n");
  // A screen reader speaks the text each time that it is set.
  if (element("notice-text").textContent !== whole) element("notice-text").textContent = whole;
  element("notice").hidden = !whole;
  if (passing) element("notice").scrollIntoView({ block: "nearest" });
}

/** @param {unknown} error */
export const complain = (error) => notify(messageOf(error));

button("notice-close").addEventListener("click", () => showNotes([]));
