// A game of Flood-It: its state, and what each control does to it.

/** @import { Level, Move, Place, Position } from "./types.js" */
/** @import { Fields } from "../address.js" */

import { act, onClick, sleep } from "../actions.js";
import { writeAddress } from "../address.js";
import { ask, randomSeed } from "../api.js";
import { choice, element } from "../dom.js";
import { Board } from "./board.js";
import { fromFields, toFields } from "./bookmark.js";
import { showControls, showFindings } from "./panel.js";
import { Par, sameMove } from "./par.js";
import { losingMove } from "./verdict.js";

export const NAME = "flood";

/** The time between the moves of a solution that plays itself. */
const PACE_MS = 480;
const COLOUR_WORDS = [
  "red",
  "blue",
  "yellow",
  "green",
  "purple",
  "orange",
  "pink",
  "cyan",
  "brown",
];

/**
 * @typedef {object} State
 * @property {Level} level
 * @property {Move[]} line The moves played, and then those that Redo would play.
 * @property {number} played
 * @property {Position} position
 * @property {Par} par
 * @property {number} brush The chosen colour, where a click on the board needs one.
 * @property {boolean} editing
 * @property {boolean} hinting
 * @property {object | null} playing Stands for one run of the solution, while that lasts.
 */

/** @type {State} */
let state;
const board = new Board((place) => act(() => pickCell(place)));

export const redraw = () => board.draw();

export async function deal() {
  const [size, colours] = ["flood-size", "flood-count"].map((id) => Number(choice(id)));
  await begin(await ask("flood/generate", { size, colours, seed: randomSeed() }));
}

/** @param {Fields} fields */
export async function load(fields) {
  const { level, moves } = fromFields(fields);
  await begin(level, moves);
}

/**
 * @param {Blob} input
 * @param {URLSearchParams} rules
 */
export async function read(input, rules) {
  /** @type {{ game: Level, notes: string[] }} */
  const { game, notes } = await ask(`flood/read?${rules}`, input);
  return { notes, start: () => begin(game) };
}

export const resume = () => (state ? goTo(state.played) : deal());

export function leave() {
  if (!state) return;
  state.par.stop();
  state.playing = null;
}

/**
 * @param {Level} level
 * @param {Move[]} line
 * @param {Partial<State>} kept
 */
async function begin(level, line = [], kept = {}) {
  /** @type {Position} */
  const position = await ask("flood/play", { level, moves: line });
  leave();
  const par = new Par(level, () => showFindings(state));
  const modes = { brush: 0, editing: false, hinting: false, playing: null, ...kept };
  state = { level, line, played: line.length, position, par, ...modes };
  show();
}

/**
 * Goes to the position after so many moves of a line. Unless told, that ends a solution's run.
 * @param {number} played
 * @param {Move[]} line
 * @param {State["playing"]} playing
 */
async function goTo(played, line = state.line, playing = null) {
  if (played < 0 || played > line.length) return;
  /** @type {Position} */
  const position = await ask("flood/play", { level: state.level, moves: line.slice(0, played) });
  const from = played === state.played + 1 ? (line[played - 1].at ?? state.level.start) : undefined;
  if (state.hinting) board.point(null);
  state = { ...state, line, played, position, playing, hinting: false, editing: false };
  show(from);
}

/** @param {Place} [from] Where the last move was played, if it is new. */
function show(from) {
  const moves = state.line.slice(0, state.played);
  state.par.follow(moves);
  board.show(state.level, state.position, from);
  change({});
  writeAddress(NAME, toFields(state.level, moves));
}

/** @param {Partial<State>} modes */
function change(modes) {
  Object.assign(state, modes);
  showControls(state);
  showFindings(state);
}

/** @param {Place} place */
const colourAt = ([row, col]) => state.position.cells[row * state.level.cols + col];

/** @param {Move} move */
async function play(move) {
  const { level, line, played, position } = state;
  if (position.won || colourAt(move.at ?? level.start) === move.colour) return;
  await goTo(played + 1, sameMove(line[played], move) ? line : [...line.slice(0, played), move]);
}

/** @param {number} colour */
function pickColour(colour) {
  return state.editing || state.level.free ? change({ brush: colour }) : play({ colour, at: null });
}

/** @param {Place} place */
async function pickCell(place) {
  const { level, editing, brush } = state;
  const colour = colourAt(place);
  if (editing) {
    const cells = [...level.cells];
    cells[place[0] * level.cols + place[1]] = brush;
    if (colour !== brush) await begin({ ...level, cells }, [], { editing, brush });
  } else if (colour !== null) {
    await play(level.free ? { colour: brush, at: place } : { colour, at: null });
  }
}

async function toggleEditing() {
  const editing = !state.editing;
  await goTo(0);
  change({ editing });
}

/** For a screenshot in which two colours were taken for one. */
function addColour() {
  const { level } = state;
  const worded = level.names.some((name) => COLOUR_WORDS.includes(name));
  const numbers = [...level.names, ""].map((_, place) => String(place + 1));
  const unused = [...(worded ? COLOUR_WORDS : []), ...numbers].filter(
    (name) => !level.names.includes(name),
  );
  return begin({ ...level, names: [...level.names, unused[0]] }, [], {
    editing: true,
    brush: level.names.length,
  });
}

async function hint() {
  const move = (await state.par.awaitSolution())?.[0];
  if (!move || state.editing) return;
  board.point(move.at);
  change({ hinting: true, brush: move.colour, playing: null });
}

/**
 * Plays the solution's next move, and lays out the rest for Redo.
 * @param {State["playing"]} playing
 */
async function step(playing = null) {
  const solution = await state.par.awaitSolution();
  if (!solution?.length || state.editing) return change({ playing: null });
  const line = [...state.line.slice(0, state.played), ...solution];
  await goTo(state.played + 1, line, solution.length > 1 ? playing : null);
}

/** Each move is an action of its own, so that the player can cut in between two. */
async function playSolution() {
  const run = {};
  change({ playing: run });
  while (state.playing === run) {
    await act(async () => {
      if (state.playing !== run) return;
      // A step that succeeds takes the run up again, so a failure ends it.
      state.playing = null;
      await step(run).finally(() => change({}));
    });
    await sleep(PACE_MS);
  }
}

/**
 * @param {string} id
 * @param {(place: number) => unknown} action
 */
function onPickFrom(id, action) {
  /** @param {Event} event */
  const pick = ({ target }) => {
    const item = target instanceof Element && target.closest("button");
    if (item) act(() => action(Number(item.value)));
  };
  element(id).addEventListener("click", pick, { capture: true });
}

onPickFrom("flood-colours", pickColour);
onPickFrom("flood-line", (before) => goTo(before + 1));
onClick("flood-restart", () => goTo(0));
onClick("flood-undo", () => goTo(state.played - 1));
onClick("flood-redo", () => goTo(state.played + 1));
onClick("flood-back", () => goTo((losingMove(state.par.finishes()) ?? 0) - 1));
onClick("flood-hint", hint);
onClick("flood-step", () => step());
onClick("flood-play", () => void playSolution());
onClick("flood-pause", () => change({ playing: null }));
onClick("flood-edit", toggleEditing);
onClick("flood-add", addColour);
