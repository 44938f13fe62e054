// The moves of a game. Only a move of the player's own replaces those that were undone: the
// solver's go on a detour, from which Undo leads back to them.

/** @import { Move } from "./types.js" */

/**
 * @typedef {object} Line
 * @property {Move[]} own The player's moves, and then those that Redo would play.
 * @property {number} played How many of those are on the board.
 * @property {Move[]} detour The solver's moves after them.
 */

/** @param {Move} move */
export const keyOf = ({ colour, at }) => `${colour} ${at}`;

/** @type {(a: Move | undefined, b: Move) => boolean} */
export const sameMove = (a, b) => a !== undefined && keyOf(a) === keyOf(b);

/** @type {(moves: Move[]) => Line} */
export const lineOf = (moves) => ({ own: moves, played: moves.length, detour: [] });

/** @param {Line} line The moves that are on the board. */
export const movesOf = ({ own, played, detour }) => [...own.slice(0, played), ...detour];

/** @type {(line: Line, played: number) => Line} After so many of the player's own moves. */
export const ownUpTo = ({ own }, played) => ({
  own,
  played: Math.min(played, own.length),
  detour: [],
});

/** @type {(line: Line, count: number) => Line} After so many of the moves on the board. */
export const backTo = ({ own, played, detour }, count) => ({
  own,
  played: Math.max(0, Math.min(count, played)),
  detour: detour.slice(0, Math.max(0, count - played)),
});

/** @type {(line: Line, move: Move) => boolean} */
const redoes = ({ own, played, detour }, move) =>
  detour.length === 0 && sameMove(own[played], move);

/** @type {(line: Line, move: Move) => Line} After a move of the player's. */
export const withMove = (line, move) =>
  redoes(line, move) ? ownUpTo(line, line.played + 1) : lineOf([...movesOf(line), move]);

/** @type {(line: Line, move: Move) => Line} After a move of the solver's. */
export const withStep = (line, move) =>
  redoes(line, move) || line.played === line.own.length
    ? withMove(line, move)
    : { ...line, detour: [...line.detour, move] };
