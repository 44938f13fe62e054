// The result of a day's board, as text that gives no move away.

/** @import { State } from "./types.js" */

import { spellAddress } from "../address.js";
import { plural } from "../dom.js";
import { notify } from "../notice.js";
import { isSlip, spellFinish } from "./verdict.js";

/** @param {State} state */
export async function share({ day, par, helped }) {
  const finishes = par.finishes();
  const played = finishes.length - 1;
  const marks = finishes.slice(1).map((_, before) => (isSlip(finishes, before + 1) ? "🟥" : "🟩"));
  const score = `${plural(played, "move")}, par ${spellFinish(finishes[0])}`;
  const text = [
    `Flood-It ${day}: ${score}${helped ? ", with the solver's help" : ""}`,
    marks.join(""),
    new URL(spellAddress("flood", { day }), location.href),
  ].join("\n");
  // Where the browser refuses its clipboard, the text can still be copied by hand.
  notify(text);
  await navigator.clipboard?.writeText(text).then(
    () => notify(`Copied:\n${text}`),
    () => {},
  );
}
