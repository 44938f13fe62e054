// Moving tiles about, and writing down where they are. What it costs is for the solver to say.

/** @import { Layout, Scene, Table, Target } from "./types.js" */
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

/** @type {(a: Layout, b: Layout) => boolean} */
export const sameLayout = (a, b) =>
  a.board.every((tile, cell) => tile === b.board[cell]) &&
  a.turns.every((turn, tile) => turn === b.turns[tile]);

/**
 * @param {Layout[]} layouts
 * @param {Layout} layout
 */
export function placeAmong(layouts, layout) {
  const place = layouts.findIndex((other) => sameLayout(other, layout));
  return place < 0 ? undefined : place;
}

/**
 * How far a tile is turned clockwise from the way that it was listed.
 * @param {Table} table
 * @param {number} tile
 * @param {number | null} cell
 */
export function degreesTurned({ scene: { cells, sides }, layout }, tile, cell) {
  const lie = cells[cell ?? 0].angle - cells[0].angle;
  return Math.round(720 + lie - (layout.turns[tile] * 360) / sides) % 360;
}

/**
 * What lies on a cell or in the tray, in words to lay it by.
 * @param {Table} table
 * @param {{ tile: number | null, cell: number | null }} spot
 */
export function describe(table, { tile, cell }) {
  const { cols, cells, tiles } = table.scene;
  const inRow = cols < cells.length && `Row ${Math.floor((cell ?? 0) / cols) + 1}`;
  const onBoard = `${inRow ? `${inRow}, column` : "Cell"} ${((cell ?? 0) % cols) + 1}`;
  const where = cell === null ? "Tray" : onBoard;
  if (tile === null) return `${where}: empty`;
  const [turn, degrees] = [table.layout.turns[tile], degreesTurned(table, tile, cell)];
  const shown = [...tiles[tile].slice(turn), ...tiles[tile].slice(0, turn)];
  const facts = [
    `tile ${tile + 1}`,
    degrees ? `turned ${degrees}° clockwise` : "not turned",
    table.scene.pinned.includes(tile) && "pinned",
    `showing ${shown.map(({ label }) => label).join(", ")}`,
  ];
  return `${where}: ${facts.filter(Boolean).join(", ")}`;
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
