// The Tile Game: its state, and what each control does to it.

/** @import { Answer, Layout, Scene, Score, Target } from "./types.js" */
/** @import { Fields } from "../address.js" */

import { complain, notify, onClick } from "../actions.js";
import { writeAddress } from "../address.js";
import { ask, randomSeed, watch } from "../api.js";
import { choice } from "../dom.js";
import { Board } from "./board.js";
import { followKeys, followPointer } from "./hand.js";
import { fromFields, toFields, withMoved, withTurned } from "./layout.js";
import { showPanel } from "./panel.js";

export const NAME = "edges";

/** Up to this many tiles a proof is quick, so the player gets the optimum to aim at unasked. */
const MOST_TILES_UNASKED = 16;

/**
 * @typedef {object} State
 * @property {Scene} scene
 * @property {Board} board
 * @property {Layout} layout
 * @property {Score} score
 * @property {Layout[]} undos
 * @property {Layout[]} redos
 * @property {number} [best] The solver's lowest cost.
 * @property {number} [bound]
 * @property {string | null} [reason]
 * @property {AbortController} [search]
 * @property {boolean} solving Whether the search's layouts are shown as they come.
 */

/** @type {State} */
let state;

export async function deal() {
  const recipe = { board: choice("edges-shape"), matching: choice("edges-kind") === "colours" };
  await begin(await ask("edges/generate", { ...recipe, seed: randomSeed() }));
}

/** @param {Fields} fields */
export async function load(fields) {
  /** @type {{ game: Scene }} */
  const { game } = await ask("edges/read", new Blob([fields.problem ?? ""]));
  await begin(game, fromFields(game, fields));
}

/**
 * @param {Blob} input
 * @param {URLSearchParams} rules
 */
export async function read(input, rules) {
  /** @type {{ game: Scene, notes: string[] }} */
  const { game, notes } = await ask(`edges/read?${rules}`, input);
  return { notes, start: () => begin(game) };
}

export const resume = async () => (state ? show() : deal());

export function leave() {
  if (!state) return;
  state.search?.abort();
  state.solving = false;
}

/**
 * @param {Scene} scene
 * @param {Layout} layout
 */
async function begin(scene, layout = scene.as_listed) {
  const score = await scoreOf(scene, layout);
  leave();
  state = { scene, board: new Board(scene), layout, score, undos: [], redos: [], solving: false };
  show();
  if (scene.tiles.length <= MOST_TILES_UNASKED) search();
}

/** @type {(scene: Scene, layout: Layout) => Promise<Score>} */
const scoreOf = ({ problem }, layout) => ask("edges/play", { problem, layout });

function show() {
  state.board.show(state.layout, state.score);
  showPanel(state, state.score);
  // Browsers limit how often an address may change, so the solver's layouts wait for its last.
  if (!state.solving) writeAddress(NAME, toFields(state.scene, state.layout));
}

/** @param {Layout} layout */
async function lay(layout) {
  stopSolver();
  if (JSON.stringify(layout) !== JSON.stringify(state.layout)) {
    const score = await scoreOf(state.scene, layout);
    Object.assign(state, { layout, score, undos: [...state.undos, state.layout], redos: [] });
  }
  show();
}

/**
 * Undoes or redoes.
 * @param {Layout[]} from
 * @param {Layout[]} to
 */
async function travel(from, to) {
  stopSolver();
  const layout = from.at(-1);
  if (!layout) return;
  state.score = await scoreOf(state.scene, layout);
  from.pop();
  to.push(state.layout);
  state.layout = layout;
  show();
}

async function search() {
  state.search?.abort();
  const { signal } = (state.search = new AbortController());
  const before = state.layout;
  await watch(
    "edges/solve",
    { problem: state.scene.problem, layout: before },
    signal,
    (/** @type {Answer} */ answer) => {
      const { layout, score, lower_bound, reason } = answer;
      state.best = Math.min(state.best ?? Infinity, score.cost ?? Infinity);
      state.bound = Math.max(state.bound ?? 0, lower_bound);
      state.reason = reason;
      if (!state.solving) return showPanel(state, state.score);
      if (state.layout === before)
        Object.assign(state, { undos: [...state.undos, before], redos: [] });
      Object.assign(state, { layout, score });
      show();
    },
  ).catch(complain);
  if (!signal.aborted) stopSolver();
}

function startSolver() {
  state.solving = true;
  show();
  search();
}

function stopSolver() {
  if (!state.solving) return;
  leave();
  show();
}

/** @param {number | null} tile */
const isPinned = (tile) => tile !== null && state.scene.pinned.includes(tile);

/**
 * The layout with a tile moved, unless a pinned one is in the way.
 * @param {number} tile
 * @param {Target | null} target
 */
function moved(tile, target) {
  const blocked = target === null || (target !== "tray" && isPinned(state.layout.board[target]));
  return blocked ? state.layout : withMoved(state.layout, tile, target);
}

/** @type {import("./hand.js").Wishes} */
const wishes = {
  board: () => state.board,
  take(tile) {
    stopSolver();
    if (isPinned(tile)) notify("That tile is pinned.");
    return !isPinned(tile);
  },
  async preview(tile, target) {
    const layout = moved(tile, target);
    const score = await scoreOf(state.scene, layout);
    state.board.show(layout, score);
    showPanel({ ...state, layout }, score);
  },
  move: (tile, target) => lay(moved(tile, target)),
  async turn(tile) {
    if (state.scene.may_turn) await lay(withTurned(state.layout, tile, state.scene.sides));
    else notify("In this puzzle, tiles don't turn.");
  },
};
followPointer(wishes);
followKeys(wishes);
onClick("edges-undo", () => travel(state.undos, state.redos));
onClick("edges-redo", () => travel(state.redos, state.undos));
onClick("edges-clear", () =>
  lay({ ...state.layout, board: state.layout.board.map((tile) => (isPinned(tile) ? tile : null)) }),
);
onClick("edges-solve", startSolver);
onClick("edges-stop", stopSolver);
