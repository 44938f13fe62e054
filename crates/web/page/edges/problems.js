// Getting a problem from the solver: a new one, one in JSON, or the same with another pin.

/** @import { Scene, Table } from "./types.js" */

import { choice } from "../dom.js";
import { randomSeed } from "../settings.js";
import { ask } from "../solver.js";

/** @type {Record<string, object>} The puzzles in the list of edges. */
const KINDS = {
  numbers: {},
  colours: { match: "equal" },
  halves: { match: "opposite" },
  tetravex: { match: "equal", rim: "free", turn: false, colours: 9 },
};

/** @returns {Promise<Scene>} */
export function dealChosen() {
  const recipe = { board: choice("edges-shape"), ...KINDS[choice("edges-kind")] };
  return ask("edges/generate", { ...recipe, seed: randomSeed() });
}

/** @param {string} problem In the JSON of problem files. */
export async function sceneOf(problem) {
  /** @type {{ game: Scene }} */
  const { game } = await ask("edges/read", new Blob([problem]));
  return game;
}

/**
 * Pins a tile where it lies, or frees it. A pin is part of the problem, and so of its address.
 * @param {Table} table
 * @param {number} tile
 */
export function withPinToggled({ scene, layout }, tile) {
  /** @type {{ pins?: number[][] }} */
  const { pins = [], ...problem } = JSON.parse(scene.problem);
  const cell = layout.board.indexOf(tile);
  const pin = [tile, Math.floor(cell / scene.cols), cell % scene.cols, layout.turns[tile]];
  const others = pins.filter(([number]) => number !== tile + 1);
  const added = scene.pinned.includes(tile) ? [] : [pin.map((place) => place + 1)];
  return sceneOf(JSON.stringify({ ...problem, pins: [...others, ...added] }));
}
