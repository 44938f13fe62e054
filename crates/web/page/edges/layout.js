// Moving tiles about, and writing down where they are. What it costs is for the server to say.

/** @import { Layout, Scene, Target } from "./types.js" */
/** @import { Fields } from "../address.js" */

import { numbersIn } from "../address.js";

/**
 * Puts a tile somewhere. A tile that lay there goes where this one came from.
 * @param {Layout} layout
 * @param {number} tile
 * @param {Target} target
 * @returns {Layout}
 */
export function withMoved(layout, tile, target) {
  const displaced = target === "tray" ? null : layout.board[target];
  const board = layout.board.map((held, cell) =>
    cell === target ? tile : held === tile ? displaced : held,
  );
  return { ...layout, board };
}

/**
 * Turns a tile one step clockwise.
 * @param {Layout} layout
 * @param {number} tile
 * @param {number} sides
 * @returns {Layout}
 */
export function withTurned(layout, tile, sides) {
  return { ...layout, turns: layout.turns.with(tile, (layout.turns[tile] + sides - 1) % sides) };
}

/**
 * The tiles that are on no cell.
 * @param {Layout} layout
 */
export function inTray({ board, turns }) {
  const placed = new Set(board);
  return [...turns.keys()].filter((tile) => !placed.has(tile));
}

/**
 * The fields of an address, which are named and counted as in the command line's answers.
 * docs/web.md promises this form.
 * @param {Scene} scene
 * @param {Layout} layout
 * @returns {Fields}
 */
export function toFields({ problem }, { board, turns }) {
  return {
    problem,
    board: board.map((tile) => (tile === null ? 0 : tile + 1)).join(),
    orientation: turns.map((turn) => turn + 1).join(),
  };
}

/**
 * @param {Scene} scene
 * @param {Fields} fields
 * @returns {Layout}
 */
export function fromFields({ cells, tiles, as_listed }, fields) {
  if (!fields.board && !fields.orientation) return as_listed;
  const board = numbersIn(fields, "board", { least: 0, count: cells.length });
  const orientation = numbersIn(fields, "orientation", { count: tiles.length });
  return {
    board: board.map((tile) => (tile === 0 ? null : tile - 1)),
    turns: orientation.map((edge) => edge - 1),
  };
}
