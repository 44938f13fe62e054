// Putting the bounds on a game into words. "Par" is said only of a proven number.

/** @import { Verdict } from "../dom.js" */
/** @import { Finish } from "./par.js" */

import { plural } from "../dom.js";

/** @param {Finish} finish */
export function spellFinish({ low, high }) {
  if (high === Infinity) return undefined;
  return low === high ? high : `${low}–${high}`;
}

/**
 * Whether a move, counted from 1, is proven to have made the game longer.
 * @param {Finish[]} finishes
 * @param {number} move
 */
export const isSlip = (finishes, move) => finishes[move].low > finishes[move - 1].high;

/**
 * The move, counted from 1, that is proven to have lost par.
 * @param {Finish[]} finishes
 */
export function losingMove(finishes) {
  const move = finishes.findIndex(({ low }) => low > finishes[0].high);
  return move > 0 && finishes[move - 1].high === finishes[0].low ? move : undefined;
}

/**
 * @param {Finish[]} finishes One for each position so far.
 * @param {{ won: boolean, searching: boolean }} state
 * @returns {Verdict}
 */
export function judge(finishes, { won, searching }) {
  const played = finishes.length - 1;
  const [par, now] = [finishes[0], finishes[played]];
  const proven = par.low === par.high;
  const loser = losingMove(finishes);
  const lost = loser ? `Move ${loser} lost par.` : "Par is out of reach.";
  if (won) {
    const flooded = `Flooded in ${plural(played, "move")}`;
    if (played === par.low) return { text: `${flooded}: a perfect game!`, tone: "good" };
    if (searching && !proven) return { text: `${flooded}.`, tone: "busy" };
    if (played <= par.high) return { text: `${flooded}, the best known.`, tone: "good" };
    const over = `${proven ? "" : "at least "}${played - par.high} over`;
    return { text: `${flooded}, ${over}. ${loser ? lost : ""}` };
  }
  if (now.low > par.high) return { text: lost, tone: "bad" };
  if (now.high === par.high && par.high < Infinity) {
    const left = plural(now.high - played, "move");
    if (proven) return { text: `Par is in reach: ${left} to go.`, tone: "good" };
    return {
      text: `The best known, ${par.high}, is in reach. Par is not proven.`,
      tone: searching ? "busy" : undefined,
    };
  }
  if (searching) return { text: "Thinking…", tone: "busy" };
  return { text: "The solver couldn't tell whether par is in reach." };
}

/**
 * @param {Finish} now
 * @param {number} limit
 */
export function judgeLimit({ low, high }, limit) {
  const outlook = high <= limit ? ": can be won" : low > limit ? ": can't be won" : "";
  return `limit of ${plural(limit, "move")}${outlook}`;
}
