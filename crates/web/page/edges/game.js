// The Tile Game: its state, and what each control does to it.

/** @import { Fields } from "../address.js" */
/** @import { Note } from "../notes.js" */
/** @import { Answer, Layout, Scene, Score, State, Table, Target } from "./types.js" */

import { onClick } from "../actions.js";
import { writeAddress } from "../address.js";
import { saveCertificate } from "../certificate.js";
import { element } from "../dom.js";
import { complain, notify, showNotes } from "../notice.js";
import { ask } from "../solver.js";
import { Board } from "./board.js";
import { offerEditor } from "./editor.js";
import { Findings } from "./findings.js";
import { followKeys, followPointer } from "./hand.js";
import { fromFields, placeAmong, sameLayout, toFields, withMoved, withTurned } from "./layout.js";
import { showPanel } from "./panel.js";
import { dealChosen, sceneOf, withPinToggled } from "./problems.js";

export const NAME = "edges";

/** Up to this many tiles a proof is quick, so the player gets the optimum to aim at unasked. */
const MOST_TILES_UNASKED = 16;

/** @type {State} */
let state;
/** For each problem that Undo can return to. @type {Map<string, Findings>} */
const known = new Map();

export const hasBegun = () => state !== undefined;
export const deal = async () => begin(await dealChosen());

/** @param {Fields} fields */
export async function load(fields) {
  const scene = await sceneOf(fields.problem ?? "");
  await begin(scene, fromFields(scene, fields));
}

/** @param {{ game: Scene, remarks: Note[] }} reading */
export function open({ game, remarks }) {
  const doubted = remarks.some(({ kind }) => kind === "doubt");
  return begin(game, game.as_listed, doubted);
}

export function resume() {
  show();
  explore();
}

export function leave() {
  if (!state) return;
  state.findings.stop();
  state.solving = null;
}

/** @type {(scene: Scene, layout?: Layout, doubted?: boolean) => Promise<void>} */
async function begin(scene, layout = scene.as_listed, doubted = false) {
  const score = await scoreOf(scene, layout);
  known.clear();
  enter({ scene, layout, score, undos: [], redos: [], pinning: false, doubted });
}

/** @param {Omit<State, "board" | "findings" | "solving">} game One with another problem. */
function enter(game) {
  const { scene } = game;
  const findings = known.get(scene.problem) ?? new Findings(scene, hear);
  known.set(scene.problem, findings);
  leave();
  state = { ...game, board: new Board(scene), findings, solving: null };
  resume();
}

/** @type {(scene: Scene, layout: Layout) => Promise<Score>} */
const scoreOf = ({ problem }, layout) => ask("edges/play", { problem, layout });

function show() {
  state.board.show(state.layout, state.score);
  showPanel(state);
  writeAddress(NAME, toFields(state.scene, state.layout));
}

/** @type {() => Table} */
const table = () => ({ scene: state.scene, layout: state.layout });

/**
 * @param {Table} next
 * @param {Partial<Pick<State, "undos" | "redos">>} [stacks] By default, it is a step to undo.
 */
async function goTo({ scene, layout }, stacks = { undos: [...state.undos, table()], redos: [] }) {
  const score = await scoreOf(scene, layout);
  if (scene !== state.scene) return enter({ ...state, ...stacks, scene, layout, score });
  Object.assign(state, { ...stacks, layout, score });
  show();
}

/** @param {Layout} layout */
async function lay(layout) {
  stopSolver();
  if (sameLayout(layout, state.layout)) show();
  else await goTo({ scene: state.scene, layout });
}

/**
 * Undoes or redoes.
 * @param {"undos" | "redos"} from
 * @param {"undos" | "redos"} to
 */
async function travel(from, to) {
  stopSolver();
  const next = state[from].at(-1);
  if (next) await goTo(next, { [from]: state[from].slice(0, -1), [to]: [...state[to], table()] });
}

/** Learns what is quick to learn, and leaves the board alone. */
function explore() {
  const { findings, scene } = state;
  if (findings.proven || scene.tiles.length <= MOST_TILES_UNASKED) search();
}

async function search() {
  const { findings, layout } = state;
  try {
    if (!(await findings.search(layout))) return;
    stopSolver();
    await findings.count();
  } catch (error) {
    stopSolver();
    complain(error);
  }
}

/** @param {Answer} [answer] */
function hear(answer) {
  const { solving, score } = state;
  if (!solving || !answer || (answer.score.cost ?? 0) >= (score.cost ?? Infinity)) {
    return showPanel(state);
  }
  Object.assign(state, { layout: answer.layout, score: answer.score, ...solving });
  show();
}

/** The search goes on from the board, or from its own best if that is cheaper. */
async function startSolver() {
  // A search that nobody asked for must not get ahead of the board meanwhile.
  state.findings.stop();
  const { best, solutions } = state.findings;
  const solving = { undos: [...state.undos, table()], redos: [] };
  if (best && best.cost < (state.score.cost ?? Infinity)) {
    await lay(solutions?.layouts[0] ?? best.layout);
  }
  state.solving = solving;
  show();
  search();
}

function stopSolver() {
  if (!state.solving) return;
  leave();
  show();
}

/** @param {1 | -1} direction */
function stepThroughSolutions(direction) {
  const layouts = state.findings.solutions?.layouts ?? [];
  const shown = placeAmong(layouts, state.layout) ?? Math.min(0, -direction);
  const next = layouts.at((shown + direction) % layouts.length);
  return next && lay(next);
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
  pinning: () => state.pinning,
  take(tile) {
    stopSolver();
    if (isPinned(tile)) notify("That tile is pinned. To free it, press Pin and then the tile.");
    return !isPinned(tile);
  },
  async preview(tile, target) {
    const layout = moved(tile, target);
    const score = await scoreOf(state.scene, layout);
    state.board.show(layout, score);
    showPanel({ ...state, layout, score });
  },
  move: (tile, target) => lay(moved(tile, target)),
  async turn(tile) {
    if (state.scene.may_turn) await lay(withTurned(state.layout, tile, state.scene.sides));
    else notify("In this puzzle, tiles don't turn.");
  },
  async pin(tile) {
    stopSolver();
    const { layout } = state;
    if (layout.board.includes(tile))
      await goTo({ scene: await withPinToggled(table(), tile), layout });
    else notify("Only a tile on the board can be pinned.");
  },
};
followPointer(wishes);
followKeys(wishes);
offerEditor(table, (next) => {
  stopSolver();
  showNotes([]);
  scrollTo({ top: 0 });
  state.doubted = false;
  return goTo(next);
});
onClick("edges-undo", () => travel("undos", "redos"));
onClick("edges-redo", () => travel("redos", "undos"));
onClick("edges-clear", () =>
  lay({ ...state.layout, board: state.layout.board.map((tile) => (isPinned(tile) ? tile : null)) }),
);
onClick("edges-pin", () => {
  state.pinning = !state.pinning;
  show();
});
// A fast second key finds the button that the first has yet to swap.
onClick("edges-solve", () => (state.solving ? stopSolver() : startSolver()));
onClick("edges-stop", stopSolver);
onClick("edges-previous", () => stepThroughSolutions(-1));
onClick("edges-next", () => stepThroughSolutions(1));
onClick("edges-certificate", () =>
  saveCertificate(NAME, { problem: state.scene.problem, layout: state.findings.best?.layout }),
);
element("edges-laying").addEventListener("toggle", () => showPanel(state));
