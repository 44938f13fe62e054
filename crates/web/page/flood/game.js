// A game of Flood-It: its state, and what each control does to it.

/** @import { Fields } from "../address.js" */
/** @import { Note } from "../notes.js" */
/** @import { Line } from "./line.js" */
/** @import { Level, Move, Place, Position, Screenshot, State } from "./types.js" */

import { act, onClick, onPickFrom, sleep } from "../actions.js";
import { readAddress, spellAddress, writeAddress } from "../address.js";
import { saveCertificate } from "../certificate.js";
import { button, input } from "../dom.js";
import { ask } from "../solver.js";
import { recall, remember } from "../storage.js";
import { Board, canvas } from "./board.js";
import { fromFields, toFields } from "./bookmark.js";
import { withCell, withNewColour } from "./correcting.js";
import { dealChosen, dealDay, today } from "./deal.js";
import { backTo, lineOf, movesOf, ownUpTo, withMove, withStep } from "./line.js";
import { showControls, showFindings } from "./panel.js";
import { Par } from "./par.js";
import { drawScreenshot } from "./screenshot.js";
import { share } from "./share.js";
import { losingMove } from "./verdict.js";

export const NAME = "flood";

/** The time between the moves of a solution that plays itself. */
const PACE_MS = 480;

/**
 * An address, and what it doesn't tell of its game.
 * @typedef {{ hash: string, rest: Pick<State, "line" | "helped" | "doubted"> }} Saved
 */

/** @type {State} */
let state;
const board = new Board(pickCell, (place, chosen) =>
  state.hint && !chosen ? play(state.hint.move) : pickCell(place),
);

export const redraw = () => board.draw();
export const hasBegun = () => state !== undefined;
export const resume = () => goTo(state.line);
export const deal = async () => begin(await dealChosen());
export const dealToday = () => load({ day: today() });

/** @type {(fields: Fields) => Promise<void>} */
export async function load(fields) {
  const { day } = fields;
  /** @type {Saved | null} */
  const saved = recall(day ? "flood-day" : "flood-game");
  if (day && !fields.cells) {
    const last = readAddress(saved?.hash ?? "").fields;
    return last.day === day ? load(last) : begin(await dealDay(day), { day });
  }
  const { level, moves } = fromFields(fields);
  const isSaved = saved?.hash === spellAddress(NAME, fields);
  await begin(level, { day, ...(isSaved ? saved.rest : { line: lineOf(moves) }) });
}

/**
 * @param {{ game: Level, remarks: Note[], screenshot?: Screenshot | null }} reading
 * @param {Blob} file
 */
export async function open({ game, remarks, screenshot }, file) {
  const doubted = remarks.some(({ kind }) => kind === "doubt");
  // A browser may not show every picture that the solver reads.
  const drawn = screenshot && drawScreenshot(file, screenshot).then(() => screenshot);
  await begin(game, { doubted, screenshot: await drawn?.catch(() => undefined) });
}

export function leave() {
  if (!state) return;
  state.par.stop();
  state.playing = null;
}

/**
 * @param {Level} level
 * @param {Partial<State>} kept
 */
async function begin(level, kept = {}) {
  const line = kept.line ?? lineOf([]);
  const position = await positionOf(level, kept.editing ? [] : movesOf(line));
  leave();
  const par = new Par(level, () => showFindings(state));
  const fresh = { brush: 0, editing: false, helped: false, undos: [], redos: [] };
  state = { ...fresh, ...kept, level, line, position, par, hint: null, playing: null };
  show();
}

/** @type {(level: Level, moves: Move[]) => Promise<Position>} */
const positionOf = (level, moves) => ask("flood/play", { level, moves });

/**
 * Goes to the end of a line. Unless told, that ends a solution's run.
 * @param {Line} line
 * @param {State["playing"]} playing
 */
async function goTo(line, playing = null) {
  const [moves, before] = [movesOf(line), movesOf(state.line).length];
  const position = await positionOf(state.level, moves);
  state = { ...state, line, position, playing, hint: null, editing: false };
  show(moves.length === before + 1 ? (moves[before].at ?? state.level.start) : undefined);
}

/** @param {Place} [from] Where the last move was played, if it is new. */
function show(from) {
  const { level, line, position, hint, day, helped, editing, screenshot } = state;
  const moves = movesOf(line);
  const comparing = screenshot && (editing || moves.length === 0);
  const rings = hint?.move.at ? [hint.move.at] : [];
  state.par.follow(moves);
  showControls(state);
  showFindings(state);
  board.show(level, position, { doubtful: comparing ? screenshot.doubtful : [], rings }, from);

  const hash = writeAddress(NAME, { ...toFields(level, moves), day });
  remember(day ? "flood-day" : "flood-game", {
    hash,
    rest: { line, helped, doubted: state.doubted },
  });
}

/** @param {Partial<State>} changes */
function change(changes) {
  Object.assign(state, changes);
  show();
}

/** @param {Place} place */
const colourAt = ([row, col]) => state.position.cells[row * state.level.cols + col];

/** @param {Move} move */
async function play(move) {
  if (state.position.won || colourAt(move.at ?? state.level.start) === move.colour) return;
  await goTo(withMove(state.line, move));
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
    if (colour !== brush) await correct(withCell(level, place, brush), brush);
  } else if (colour !== null) {
    await play(level.free ? { colour: brush, at: place } : { colour, at: null });
  }
}

/** While cells are corrected the board is shown before any move, but the moves are kept. */
async function toggleEditing() {
  if (state.editing) return goTo(state.line);
  const position = await positionOf(state.level, []);
  change({ position, editing: true, hint: null, playing: null });
}

/** @type {(level: Level, brush: number) => Promise<void>} */
function correct(level, brush) {
  const undos = [...state.undos, { level: state.level, day: state.day }];
  return begin(level, { ...state, day: undefined, brush, undos, redos: [] });
}

/**
 * Undoes or redoes a correction. A colour that was added stays, since a move may have used it.
 * @param {"undos" | "redos"} from
 * @param {"undos" | "redos"} to
 */
async function recorrect(from, to) {
  const { level, day } = state;
  const other = state[from].at(-1);
  if (!other) return;
  const stacks = { [from]: state[from].slice(0, -1), [to]: [...state[to], { level, day }] };
  await begin({ ...level, cells: other.level.cells }, { ...state, ...stacks, day: other.day });
}

function undo() {
  if (state.editing) return recorrect("undos", "redos");
  return goTo(backTo(state.line, movesOf(state.line).length - 1));
}

function redo() {
  if (state.editing) return recorrect("redos", "undos");
  return state.line.detour.length === 0 && goTo(ownUpTo(state.line, state.line.played + 1));
}

function takeBack() {
  const move = losingMove(state.par.finishes(), state.level.limit);
  return move && goTo(backTo(state.line, move - 1));
}

function setMovesLeft() {
  const { valueAsNumber, value, validity } = input("flood-left");
  const limit = value ? movesOf(state.line).length + valueAsNumber : null;
  if (validity.valid) change({ level: { ...state.level, limit } });
}

async function hint() {
  const solution = state.editing ? [] : await state.par.awaitSolution();
  if (!solution?.length) return;
  const [move, finish] = [solution[0], movesOf(state.line).length + solution.length];
  board.rest(move.at);
  change({ hint: { move, finish }, brush: move.colour, playing: null, helped: true });
}

/** @param {State["playing"]} playing */
async function step(playing = null) {
  const solution = state.editing ? [] : await state.par.awaitSolution();
  if (!solution?.length) return;
  state.helped = true;
  await goTo(withStep(state.line, solution[0]), solution.length > 1 ? playing : null);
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
      await step(run).finally(() => showControls(state));
    });
    await sleep(PACE_MS);
  }
}

onPickFrom("flood-colours", pickColour);
onPickFrom("flood-line", (before) => goTo(ownUpTo(state.line, before + 1)));
onPickFrom("flood-detour", (before) => goTo(backTo(state.line, state.line.played + before + 1)));
onClick("flood-restart", () => goTo(ownUpTo(state.line, 0)));
onClick("flood-undo", undo);
onClick("flood-redo", redo);
onClick("flood-back", takeBack);
onClick("flood-hint", hint);
onClick("flood-step", () => step());
onClick("flood-play", () => void playSolution());
onClick("flood-pause", () => change({ playing: null }));
onClick("flood-edit", toggleEditing);
onClick("flood-add", () => {
  const { level } = state;
  return begin(withNewColour(level), { ...state, brush: level.names.length });
});
onClick("flood-share", () => share(state));
onClick("flood-certificate", () =>
  saveCertificate(NAME, { level: state.level, moves: state.par.bestGame }),
);
input("flood-left").addEventListener("input", () => act(setMovesLeft));
// At once, so that an Enter that follows finds the board, and plays the hint.
button("flood-hint").addEventListener("click", () => canvas.focus({ preventScroll: true }));
