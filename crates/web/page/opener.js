// Bringing a game of one's own: by the dialog, or by pasting or dropping it anywhere on the page.
//
// The dialog keeps the last text, however it came, so that a slip in it can be corrected.

import { act } from "./actions.js";
import { button, choice, element, find, input, showPartsOf, takesKeys } from "./dom.js";
import { Refusal, messageOf } from "./notes.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Door
 * @property {(file: Blob) => Promise<string>} gameOf
 * @property {(game: string, file: Blob, rules: URLSearchParams) => Promise<void>} open
 * @property {(hash: string) => Promise<void>} visit
 */

/** A larger file is not one to correct by hand. */
const MOST_TEXT = 100_000;
/** The page's own address, on any host. */
const ADDRESS = /^\s*(?:https?:\/\/[^\s#]*)?(#(?:flood|edges)\?.*?)\s*$/;

const dialog = find("opener", HTMLDialogElement);
const form = find("opener-form", HTMLFormElement);
const box = find("opener-text", HTMLTextAreaElement);
const picker = input("opener-file");

/** The last file, if the box can't show it: a screenshot can be tried again with its size. */
let unshown = new Blob();

/** @param {Door} door */
export function offerOpening(door) {
  box.value = recall("opened") ?? "";
  for (const id of ["flood-open", "edges-open"]) button(id).addEventListener("click", showDialog);
  button("opener-cancel").addEventListener("click", () => dialog.close());
  element("opener-game").addEventListener("change", () => {
    if (choice("opener-game")) showPartsOf(form, choice("opener-game"));
  });
  box.addEventListener("input", () => {
    picker.value = "";
    remember("opened", box.value);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(() => tryToOpen(door, picker.files?.[0] ?? (box.value ? new Blob([box.value]) : unshown)));
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const file = dialog.open || takesKeys(target) ? clipboardData?.files[0] : fileIn(clipboardData);
    if (file) act(() => tryToOpen(door, file));
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const file = fileIn(event.dataTransfer);
    if (file) act(() => tryToOpen(door, file));
  });
}

function showDialog() {
  element("opener-error").textContent = "";
  dialog.showModal();
}

/**
 * @param {Door} door
 * @param {Blob} file
 */
async function tryToOpen(door, file) {
  if (!dialog.open) form.reset();
  await keep(file);
  try {
    const hash = box.value.match(ADDRESS)?.[1];
    if (hash) await door.visit(hash);
    else {
      const game = choice("opener-game") || gameOfRules() || (await door.gameOf(file));
      showPartsOf(form, game);
      await door.open(game, file, chosenRules());
    }
    dialog.close();
  } catch (error) {
    if (!dialog.open) showDialog();
    element("opener-error").textContent = messageOf(error);
    if (error instanceof Refusal) error.fields[0]?.focus();
  }
}

/** @param {Blob} file */
async function keep(file) {
  const text = file.size <= MOST_TEXT ? await file.text() : "";
  // Pictures, and text in another encoding, don't survive as UTF-8.
  box.value = text.includes("\uFFFD") || text.includes("\0") ? "" : text;
  unshown = box.value ? new Blob() : file;
  picker.value = "";
  remember("opened", box.value);
}

/** @param {DataTransfer | null} transfer */
function fileIn(transfer) {
  // A spreadsheet's cells come both as text and as a picture of them.
  const plain = transfer?.getData("text/plain");
  const file = transfer?.files[0];
  return plain && (!file || plain.includes("\t")) ? new Blob([plain]) : file;
}

/** A rule that was given in a game's own fields speaks for that game. */
function gameOfRules() {
  const fields = [...chosenRules().keys()].map((name) => form.querySelector(`[name=${name}]`));
  const parts = fields.map((field) => field?.closest("[data-game]:not([hidden])"));
  return parts.find(Boolean)?.getAttribute("data-game");
}

function chosenRules() {
  const rules = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  return new URLSearchParams(rules.filter(([, value]) => value));
}
