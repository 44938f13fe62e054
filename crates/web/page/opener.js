// Bringing a game of one's own: by the dialog, or by pasting or dropping it anywhere on the page.

import { act, messageOf } from "./actions.js";
import { button, element, find } from "./dom.js";

const dialog = find("opener", HTMLDialogElement);
const form = find("opener-form", HTMLFormElement);
const text = find("opener-text", HTMLTextAreaElement);
const picker = find("opener-file", HTMLInputElement);

/** @param {(input: Blob, rules: URLSearchParams) => Promise<void>} open */
export function offerOpening(open) {
  /** The last input that was refused: a screenshot can be tried again with its size. */
  let refused = new Blob();

  /** @param {Blob} input */
  const tryToOpen = (input) =>
    act(async () => {
      try {
        await open(input, dialog.open ? chosenRules() : new URLSearchParams());
        dialog.close();
      } catch (error) {
        if (!dialog.open) showDialog();
        refused = input;
        element("opener-error").textContent = messageOf(error);
      }
    });

  function showDialog() {
    form.reset();
    refused = new Blob();
    element("opener-error").textContent = "";
    dialog.showModal();
  }

  for (const id of ["flood-open", "edges-open"]) button(id).addEventListener("click", showDialog);
  button("opener-cancel").addEventListener("click", () => dialog.close());
  text.addEventListener("input", () => (picker.value = ""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    tryToOpen(picker.files?.[0] ?? (text.value ? new Blob([text.value]) : refused));
  });
  addEventListener("paste", (event) => {
    const input = dialog.open ? event.clipboardData?.files[0] : contentOf(event.clipboardData);
    if (input) tryToOpen(input);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const input = contentOf(event.dataTransfer);
    if (input) tryToOpen(input);
  });
}

/** @param {DataTransfer | null} transfer */
function contentOf(transfer) {
  // A spreadsheet's cells come both as text and as a picture of them.
  const plain = transfer?.getData("text/plain");
  const file = transfer?.files[0];
  return plain && (!file || plain.includes("\t")) ? new Blob([plain]) : file;
}

function chosenRules() {
  const rules = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  return new URLSearchParams(rules.filter(([, value]) => value));
}
