// Saving the certificate of a proven answer, which `tilewright check` confirms.

/** @import { Note } from "./notes.js" */

import { html } from "./dom.js";
import { spell } from "./notes.js";
import { complain, notify } from "./notice.js";
import { watch } from "./solver.js";

let making = new AbortController();

/**
 * The proof is made anew, which may take a while, so the game goes on meanwhile.
 * @param {string} game
 * @param {object} request
 */
export function saveCertificate(game, request) {
  making.abort();
  making = new AbortController();
  notify("Writing the certificate…");
  /** @param {{ certificate: string, remark: Note | null }} reply */
  const save = ({ certificate, remark }) => {
    const href = URL.createObjectURL(new Blob([certificate], { type: "application/jsonl" }));
    const download = `${game}-certificate.jsonl`;
    html("a", { href, download }).click();
    notify(remark ? spell(remark) : `To confirm it, run: tilewright check ${download}`);
    making.signal.addEventListener("abort", () => URL.revokeObjectURL(href));
  };
  watch(`${game}/certify`, request, making.signal, save).catch(complain);
}
