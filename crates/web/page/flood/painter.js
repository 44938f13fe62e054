// One picture of a board: separate cells, the flood as one outlined sheet, and the marks on them.
// Lengths are in the lattice's units, in which a square's side is 1.

/** @import { Lattice } from "./lattice.js" */
/** @import { Marks, Paint, Position } from "./types.js" */

import { symbolsShown } from "../settings.js";
import { SYMBOLS, SYMBOL_SIZE } from "../symbols.js";

const GAP = 0.035;
const ROUNDING = 0.14;
const SYMBOL_WIDTH = 0.46;
/** The width of the line around the flood, and of the room that it needs around the board. */
export const SHORE = 0.1;

const outlines = SYMBOLS.map((outline) => new Path2D(outline));

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Lattice} lattice
 * @param {Position} position
 * @param {Marks} marks
 */
export function paintBoard(pen, lattice, position, { start, doubtful, rings }) {
  const { cells, flooded, palette } = position;
  pen.lineJoin = pen.lineCap = "round";
  paintCells(pen, lattice, position);

  pen.beginPath();
  for (const [from, to] of lattice.shoreOf(flooded)) {
    pen.moveTo(...from);
    pen.lineTo(...to);
  }
  stroke(pen, getComputedStyle(pen.canvas).color, SHORE);

  cells.forEach((colour, cell) => {
    if (colour !== null) paintSymbol(pen, lattice.cells[cell], colour, palette, flooded[cell]);
  });
  if (start) {
    const { x, y } = lattice.cellAt(start);
    pen.beginPath();
    pen.arc(x, y, symbolsShown() ? 0.35 : 0.26, 0, 2 * Math.PI);
    stroke(pen, palette[cells[start[0] * lattice.cols + start[1]] ?? 0].ink, 0.1);
  }
  for (const place of doubtful) paintDoubt(pen, lattice.cellAt(place));
  for (const place of rings) {
    // Black around white shows on every colour.
    pen.beginPath();
    trace(pen, lattice.cellAt(place), 0.1);
    stroke(pen, "black", 0.18);
    stroke(pen, "white", 0.09);
  }
}

/**
 * Each colour is one path, so no hairlines show within the flood. A dry cell is drawn small, and a
 * thick line around it gives it round corners.
 * @param {CanvasRenderingContext2D} pen
 * @param {Lattice} lattice
 * @param {Position} position
 */
function paintCells(pen, lattice, { cells, flooded, palette }) {
  const paths = palette.map(() => ({ dry: new Path2D(), wet: new Path2D() }));
  cells.forEach((colour, cell) => {
    if (colour === null) return;
    if (flooded[cell]) trace(paths[colour].wet, lattice.cells[cell], -GAP / 2);
    else trace(paths[colour].dry, lattice.cells[cell], GAP + ROUNDING);
  });
  pen.lineWidth = 2 * ROUNDING;
  paths.forEach(({ dry, wet }, colour) => {
    pen.fillStyle = pen.strokeStyle = palette[colour].fill;
    pen.fill(wet);
    pen.fill(dry);
    pen.stroke(dry);
  });
}

/**
 * A colour's symbol, if those are shown. Otherwise a dot marks each flooded cell.
 * @param {CanvasRenderingContext2D} pen
 * @param {{ x: number, y: number }} middle
 * @param {number} colour
 * @param {Paint[]} palette
 * @param {boolean} wet
 */
function paintSymbol(pen, middle, colour, palette, wet) {
  if (!symbolsShown() && !wet) return;
  centreOn(pen, middle, symbolsShown() ? SYMBOL_WIDTH : SYMBOL_WIDTH / 3);
  pen.fillStyle = palette[colour].ink;
  pen.globalAlpha = wet ? 0.35 : 0.85;
  if (!symbolsShown()) pen.fill(outlines[0]);
  else if (colour < outlines.length) pen.fill(outlines[colour]);
  else letter(pen, String(colour + 1));
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {{ x: number, y: number }} middle
 */
function paintDoubt(pen, middle) {
  centreOn(pen, middle, 0.55);
  pen.beginPath();
  pen.arc(0, 0, 0.6 * SYMBOL_SIZE, 0, 2 * Math.PI);
  pen.fillStyle = "black";
  pen.fill();
  stroke(pen, "white", 2);
  pen.fillStyle = "white";
  letter(pen, "?");
  pen.restore();
}

/**
 * @param {CanvasPath} path
 * @param {Lattice["cells"][number]} cell
 * @param {number} inset How far each side is moved inwards.
 */
function trace(path, { x, y, corners }, inset) {
  const scale = 1 - 2 * inset;
  // Going round to the second corner again joins the ends. `closePath` is slow on long paths.
  [...corners, corners[0], corners[1]].forEach(([cornerX, cornerY], corner) =>
    path[corner ? "lineTo" : "moveTo"](x + (cornerX - x) * scale, y + (cornerY - y) * scale),
  );
}

/** @type {(pen: CanvasRenderingContext2D, strokeStyle: string, lineWidth: number) => void} */
const stroke = (pen, strokeStyle, lineWidth) =>
  Object.assign(pen, { strokeStyle, lineWidth }).stroke();

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 */
function letter(pen, text) {
  pen.font = `bold ${SYMBOL_SIZE}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(text, 0, 1);
}

/**
 * Puts the origin in a cell's middle, until `pen.restore()`.
 * @param {CanvasRenderingContext2D} pen
 * @param {{ x: number, y: number }} middle
 * @param {number} width That of a symbol.
 */
function centreOn(pen, { x, y }, width) {
  pen.save();
  pen.translate(x, y);
  pen.scale(width / SYMBOL_SIZE, width / SYMBOL_SIZE);
}
