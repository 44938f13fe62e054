// New boards: as the lists below the game order them, or the board of the day.

/** @import { Level } from "./types.js" */

import { damaged } from "../address.js";
import { choice, showVerdict } from "../dom.js";
import { randomSeed } from "../settings.js";
import { ask, watch } from "../solver.js";

/** @returns {Promise<Level>} */
export async function dealChosen() {
  const [size, colours] = ["flood-size", "flood-count"].map((id) => Number(choice(id)));
  const seed = randomSeed();
  const order = {
    size,
    colours,
    seed,
    lattice: choice("flood-lattice"),
    free: choice("flood-rule") === "free",
    finish: choice("flood-goal") ? String(1 + (seed % colours)) : null,
  };
  const difficulty = choice("flood-difficulty");
  if (!difficulty) return ask("flood/generate", order);
  showVerdict("flood-verdict", { text: "Looking for such a board…", tone: "busy" });
  /** @type {Level[]} */
  const levels = [];
  const { signal } = new AbortController();
  await watch("flood/grade", { ...order, difficulty }, signal, (/** @type {Level} */ level) =>
    levels.push(level),
  );
  return levels[0];
}

/** The date in UTC, so that the whole world has the same board at the same time. */
export const today = () => new Date().toISOString().slice(0, 10);

/**
 * What a seed deals is promised for good, so a day's board is too.
 * @param {string} day
 * @returns {Promise<Level>}
 */
export function dealDay(day) {
  if (!/^\d{4}-\d\d-\d\d$/.test(day)) throw damaged("day");
  return ask("flood/generate", { size: 14, colours: 6, seed: Number(day.replaceAll("-", "")) });
}
