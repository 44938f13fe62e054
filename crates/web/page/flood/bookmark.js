// A game of Flood-It as the fields of an address. docs/web.md promises this form.

/** @import { Level, Move, Place } from "./types.js" */
/** @import { Fields } from "../address.js" */

import { damaged, numbersIn } from "../address.js";
import { isLattice } from "./lattice.js";

const RADIX = 36;
const RULES = /** @type {const} */ (["wrap", "diagonal", "free"]);

/** @param {string[]} names */
const digitsPerColour = (names) => (names.length > RADIX ? 2 : 1);

/** @param {string} name */
const escapeName = (name) => name.replace(/[%,]/g, encodeURIComponent);

/** @param {string} name */
const unescapeName = (name) => name.replace(/%25|%2C/g, decodeURIComponent);

/** @param {Place} place */
const spellPlace = ([row, col]) => `${row + 1},${col + 1}`;

/**
 * @param {Level} level
 * @param {Move[]} moves
 * @returns {Fields}
 */
export function toFields(level, moves) {
  const width = digitsPerColour(level.names);
  /** @param {number | null} colour */
  const spell = (colour) => colour?.toString(RADIX).padStart(width, "0") ?? "-".repeat(width);
  return {
    size: `${level.rows}x${level.cols}`,
    colours: level.names.map(escapeName).join(),
    cells: level.cells.map(spell).join(""),
    start: spellPlace(level.start),
    rules: RULES.filter((rule) => level[rule]).join(),
    lattice: level.lattice === "square" ? "" : level.lattice,
    finish: level.finish === null ? "" : level.names[level.finish],
    limit: level.limit?.toString(),
    moves: moves.map(({ colour }) => spell(colour)).join(""),
    at: moves.flatMap(({ at }) => (at ? spellPlace(at) : [])).join(),
  };
}

/**
 * @param {Fields} fields
 * @returns {{ level: Level, moves: Move[] }}
 */
export function fromFields(fields) {
  const [rows, cols] = numbersIn(fields, "size", { count: 2 });
  const [row, col] = numbersIn(fields, "start", { count: 2 });
  const names = (fields.colours ?? "").split(",").map(unescapeName);
  const rules = fields.rules?.split(",") ?? [];
  const [wrap, diagonal, free] = RULES.map((rule) => rules.includes(rule));
  if (rules.some((rule) => !RULES.some((known) => known === rule))) throw damaged("rules");
  const limit = fields.limit ? numbersIn(fields, "limit", { least: 0, count: 1 })[0] : null;
  const cells = coloursIn(fields, "cells", names);
  const lattice = fields.lattice ?? "square";
  if (!isLattice(lattice)) throw damaged("lattice");
  const finish = fields.finish ? names.indexOf(fields.finish) : null;
  if (finish === -1) throw damaged("finish");
  const played = { wrap, diagonal, free, lattice, finish, limit };
  return {
    level: { rows, cols, names, cells, start: [row - 1, col - 1], ...played },
    moves: movesIn(fields, names),
  };
}

/**
 * @param {Fields} fields
 * @param {string[]} names
 * @returns {Move[]}
 */
function movesIn(fields, names) {
  const colours = coloursIn(fields, "moves", names);
  const at = fields.at ? numbersIn(fields, "at", { count: 2 * colours.length }) : null;
  return colours.map((colour, n) => {
    if (colour === null) throw damaged("moves");
    return { colour, at: at && [at[2 * n] - 1, at[2 * n + 1] - 1] };
  });
}

/**
 * @param {Fields} fields
 * @param {string} key
 * @param {string[]} names
 */
function coloursIn(fields, key, names) {
  const codes = fields[key]?.match(new RegExp(`.{1,${digitsPerColour(names)}}`, "gs")) ?? [];
  return codes.map((code) => {
    if (/^-+$/.test(code)) return null;
    const colour = parseInt(code, RADIX);
    if (!/^[0-9a-z]+$/.test(code) || colour >= names.length) throw damaged(key);
    return colour;
  });
}
