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
 * The move, counted from 1, that is proven to have lost the game, or without a limit to have lost par.
 * @param {Finish[]} finishes
 * @param {number | null} limit
 */
export function losingMove(finishes, limit) {
  const [kept, lost] = limit === null ? [finishes[0].low, finishes[0].high] : [limit, limit];
  const move = finishes.findIndex(({ low }) => low > lost);
  return move > 0 && finishes[move - 1].high <= kept ? move : undefined;
}

/** @typedef {{ won: boolean, searching: boolean, limit: number | null }} Game */

/**
 * @param {Finish[]} finishes One for each position so far.
 * @param {Game} game
 */
export const judge = (finishes, game) => byLimit(finishes, game) ?? byPar(finishes, game);

/**
 * Whether the game can be won in the moves that are left. One that was is judged by par.
 * @param {Finish[]} finishes
 * @param {Game} game
 * @returns {Verdict | undefined}
 */
function byLimit(finishes, { won, searching, limit }) {
  const played = finishes.length - 1;
  if (limit === null || (won && played <= limit)) return undefined;
  const { low, high } = finishes[played];
  const left = plural(limit - played, "move");
  const loser = losingMove(finishes, limit);
  const blame = loser ? ` Move ${loser} lost it.` : "";
  if (won) {
    const over = `${played - limit} over the limit`;
    return { text: `Lost: flooded in ${plural(played, "move")}, ${over}.${blame}`, tone: "bad" };
  }
  if (played >= limit) return { text: `You can't win: no moves are left.${blame}`, tone: "bad" };
  if (high <= limit) {
    return { text: `You can still win: ${high - played} of your ${left} will do.`, tone: "good" };
  }
  if (low > limit) {
    const needed = `${low < high ? "at least " : ""}${low - played}`;
    return { text: `You can't win in ${left}: it takes ${needed}.${blame}`, tone: "bad" };
  }
  if (searching) return { text: `Looking for a win in ${left}…`, tone: "busy" };
  return { text: `The solver couldn't tell whether ${left} will do.` };
}

/**
 * @param {Finish[]} finishes
 * @param {Game} game
 * @returns {Verdict}
 */
function byPar(finishes, { won, searching }) {
  const played = finishes.length - 1;
  const [par, now] = [finishes[0], finishes[played]];
  const proven = par.low === par.high;
  const loser = losingMove(finishes, null);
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
export function spellLimit({ low, high }, limit) {
  const outlook = high <= limit ? ": can be won" : low > limit ? ": can't be won" : "";
  return `limit of ${plural(limit, "move")}${outlook}`;
}
