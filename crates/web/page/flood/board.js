// The board, on a canvas: separate tiles, and the flood as one sheet that spreads in a wave.

/** @import { Level, Place, Position } from "./types.js" */

import { ARROWS, element, find } from "../dom.js";
import { symbolsShown } from "../settings.js";
import { SYMBOLS, SYMBOL_SIZE } from "../symbols.js";

/** The time that a wave takes to cross the board. */
const WAVE_MS = 420;
// As parts of a cell's width:
const GAP = 0.035;
const ROUNDING = 0.16;
const SYMBOL_WIDTH = 0.46;

const canvas = find("flood-board", HTMLCanvasElement);
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const outlines = SYMBOLS.map((outline) => new Path2D(outline));
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** @type {{ level: Level, position: Position } | undefined} */
  #shown;
  /** @type {{ before: Position, from: Place, started: number } | undefined} */
  #wave;
  /** @type {Place} The cell that the keyboard is on. */
  #cursor = [0, 0];
  #cursorShown = false;
  #frame = 0;

  /** @param {(place: Place) => void} onPick */
  constructor(onPick) {
    new ResizeObserver(() => this.draw()).observe(canvas);
    canvas.addEventListener("click", (event) => {
      this.#cursor = this.#placeUnder(event);
      this.point(null);
      onPick(this.#cursor);
    });
    canvas.addEventListener("blur", () => this.point(null));
    canvas.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (arrow) this.#moveCursor(arrow);
      else if (event.key === "Enter" || event.key === " ") onPick(this.#cursor);
      else return;
      event.preventDefault();
    });
  }

  /**
   * @param {Level} level
   * @param {Position} position
   * @param {Place} [from] Where the move that led here was played.
   */
  show(level, position, from) {
    const before = this.#shown?.level === level && !calm.matches && this.#shown.position;
    this.#wave = before && from ? { before, from, started: performance.now() } : undefined;
    this.#shown = { level, position };
    this.#cursor = this.#onBoard(this.#cursor);
    canvas.style.setProperty("--aspect", String(level.cols / level.rows));
    canvas.ariaLabel = `Board of ${level.rows} rows and ${level.cols} columns`;
    this.draw();
  }

  /** @param {Place | null} place The cell to ring, if any. */
  point(place) {
    this.#cursor = place ?? this.#cursor;
    this.#cursorShown = place !== null;
    this.draw();
  }

  draw() {
    cancelAnimationFrame(this.#frame);
    if (!this.#shown) return;
    const { level, position } = this.#shown;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round((canvas.width * level.rows) / level.cols);
    const wave = this.#wave;
    const progress = wave ? (performance.now() - wave.started) / WAVE_MS : 1;
    const reach = progress * Math.hypot(level.rows, level.cols);
    for (let row = 0; row < level.rows; row++) {
      for (let col = 0; col < level.cols; col++) {
        const ahead = wave && Math.hypot(row - wave.from[0], col - wave.from[1]) > reach;
        drawCell(level, ahead ? wave.before : position, [row, col]);
        drawInnerCorners(level, ahead ? wave.before : position, [row, col]);
      }
    }
    if (!level.free) drawStart(level, position);
    if (this.#cursorShown) drawRing(level, this.#cursor);
    if (progress < 1) this.#frame = requestAnimationFrame(() => this.draw());
  }

  /** @param {[number, number]} arrow */
  #moveCursor([right, down]) {
    if (!this.#shown) return;
    const { level, position } = this.#shown;
    const [row, col] = this.#onBoard([this.#cursor[0] + down, this.#cursor[1] + right]);
    const colour = position.cells[row * level.cols + col];
    const name = colour === null ? "a hole" : level.names[colour];
    element("flood-cell").textContent = `Row ${row + 1}, column ${col + 1}: ${name}`;
    this.point([row, col]);
  }

  /** @param {MouseEvent} event */
  #placeUnder({ offsetX, offsetY }) {
    const width = canvas.clientWidth / (this.#shown?.level.cols ?? 1);
    return this.#onBoard([Math.floor(offsetY / width), Math.floor(offsetX / width)]);
  }

  /** @type {(place: Place) => Place} */
  #onBoard = ([row, col]) => {
    const { rows = 1, cols = 1 } = this.#shown?.level ?? {};
    return [Math.max(0, Math.min(row, rows - 1)), Math.max(0, Math.min(col, cols - 1))];
  };
}

/**
 * @param {Level} level
 * @param {Position} position
 * @param {Place} place
 */
function drawCell({ rows, cols }, { cells, flooded, palette }, [row, col]) {
  const cell = row * cols + col;
  const colour = cells[cell];
  if (colour === null) return;
  const width = canvas.width / cols;
  const [north, east, south, west] = [
    row > 0 && flooded[cell - cols],
    col + 1 < cols && flooded[cell + 1],
    row + 1 < rows && flooded[cell + cols],
    col > 0 && flooded[cell - 1],
  ].map((wet) => wet && flooded[cell]);

  // Edges lie on whole pixels, or hairlines would show within the flood.
  /** @type {(line: number, joined: boolean, inwards: number) => number} */
  const edge = (line, joined, inwards) =>
    Math.round(line * width) + (joined ? 0 : inwards * Math.round(GAP * width));
  const [left, right] = [edge(col, west, 1), edge(col + 1, east, -1)];
  const [top, bottom] = [edge(row, north, 1), edge(row + 1, south, -1)];
  const corners = [north || west, north || east, south || east, south || west];
  pen.fillStyle = palette[colour].fill;
  pen.beginPath();
  pen.roundRect(
    left,
    top,
    right - left,
    bottom - top,
    corners.map((joined) => (joined ? 0 : ROUNDING * width)),
  );
  pen.fill();

  if (!symbolsShown()) return;
  centreOn(cols, [row, col], SYMBOL_WIDTH / SYMBOL_SIZE);
  pen.fillStyle = palette[colour].ink;
  pen.globalAlpha = flooded[cell] ? 0.3 : 0.85;
  drawSymbol(colour);
  pen.restore();
}

/**
 * Rounds the flood where it bends around a dry cell.
 * @param {Level} level
 * @param {Position} position
 * @param {Place} place
 */
function drawInnerCorners({ rows, cols }, { cells, flooded, palette }, [row, col]) {
  /** @type {(row: number, col: number) => boolean} */
  const wet = (row, col) =>
    row >= 0 && row < rows && col >= 0 && col < cols && flooded[row * cols + col];
  if (wet(row, col)) return;
  const width = canvas.width / cols;
  const [gap, radius] = [Math.round(GAP * width), (ROUNDING + 2 * GAP) * width];
  for (const down of [-1, 1]) {
    for (const right of [-1, 1]) {
      if (!wet(row + down, col) || !wet(row, col + right) || !wet(row + down, col + right))
        continue;
      const x = Math.round((col + (right + 1) / 2) * width) + right * gap;
      const y = Math.round((row + (down + 1) / 2) * width) + down * gap;
      pen.fillStyle = palette[cells[row * cols + col + right] ?? 0].fill;
      pen.beginPath();
      pen.moveTo(x - right * radius, y);
      pen.arcTo(x, y, x, y - down * radius, radius);
      pen.lineTo(x, y);
      pen.fill();
    }
  }
}

/** @param {number} colour */
function drawSymbol(colour) {
  if (colour < outlines.length) return pen.fill(outlines[colour]);
  pen.font = `bold ${SYMBOL_SIZE}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(String(colour + 1), 0, 0);
}

/**
 * @param {Level} level
 * @param {Position} position
 */
function drawStart({ cols, start }, { cells, palette }) {
  centreOn(cols, start, 1);
  pen.strokeStyle = palette[cells[start[0] * cols + start[1]] ?? 0].ink;
  pen.lineWidth = 0.07;
  pen.beginPath();
  pen.arc(0, 0, symbolsShown() ? 0.35 : 0.2, 0, 2 * Math.PI);
  pen.stroke();
  pen.restore();
}

/**
 * Black around white shows on every colour.
 * @param {Level} level
 * @param {Place} place
 */
function drawRing({ cols }, place) {
  centreOn(cols, place, 1);
  pen.beginPath();
  pen.roundRect(-0.42, -0.42, 0.84, 0.84, ROUNDING);
  Object.assign(pen, { strokeStyle: "black", lineWidth: 0.18 }).stroke();
  Object.assign(pen, { strokeStyle: "white", lineWidth: 0.09 }).stroke();
  pen.restore();
}

/**
 * Puts the origin in a cell's middle, until `pen.restore()`.
 * @param {number} cols
 * @param {Place} place
 * @param {number} unit As a part of the cell's width.
 */
function centreOn(cols, [row, col], unit) {
  const width = canvas.width / cols;
  pen.save();
  pen.translate((col + 0.5) * width, (row + 0.5) * width);
  pen.scale(unit * width, unit * width);
}
