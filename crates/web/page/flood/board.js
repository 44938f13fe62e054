// The board, on a canvas: where clicks and keys land on it, and the wave in which the flood spreads.

/** @import { Level, Marks, Place, Position } from "./types.js" */

import { act } from "../actions.js";
import { ARROWS, element, find } from "../dom.js";
import { Lattice } from "./lattice.js";
import { SHORE, paintBoard } from "./painter.js";

/** The time that a wave takes to cross the board. */
const WAVE_MS = 420;

export const canvas = find("flood-board", HTMLCanvasElement);
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** @type {{ level: Level, lattice: Lattice, position: Position } | undefined} */
  #shown;
  /** @type {Omit<Marks, "start">} */
  #marks = { doubtful: [], rings: [] };
  /** @type {{ before: Position, from: Place, started: number } | undefined} */
  #wave;
  /** @type {Place} The cell that the keyboard is on. */
  #cursor = [0, 0];
  #cursorShown = false;
  #frame = 0;

  /**
   * @param {(place: Place) => unknown} onPick
   * @param {(place: Place, chosen: boolean) => unknown} onEnter Is told if arrows chose the place.
   */
  constructor(onPick, onEnter) {
    new ResizeObserver(() => this.draw()).observe(canvas);
    canvas.addEventListener("click", (event) => {
      const place = this.#placeUnder(event);
      this.rest(place);
      act(() => onPick(place));
    });
    canvas.addEventListener("blur", () => this.rest());
    canvas.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (arrow) act(() => this.#moveCursor(arrow));
      else if (event.key !== "Enter" && event.key !== " ") return;
      else act(() => onEnter(this.#cursor, this.#cursorShown));
      event.preventDefault();
    });
  }

  /**
   * @param {Level} level
   * @param {Position} position
   * @param {Omit<Marks, "start">} marks
   * @param {Place} [from] Where the move that led here was played.
   */
  show(level, position, marks, from) {
    const same = this.#shown?.level.cells === level.cells ? this.#shown : undefined;
    if (same?.position !== position) {
      const before = !calm.matches && same?.position;
      this.#wave = before && from ? { before, from, started: performance.now() } : undefined;
    }
    const lattice = same?.lattice ?? new Lattice(level);
    this.#shown = { level, lattice, position };
    this.#marks = marks;
    this.#cursor = this.#onBoard(this.#cursor);
    const aspect = (lattice.width + SHORE) / (lattice.height + SHORE);
    canvas.parentElement?.style.setProperty("--aspect", String(aspect));
    canvas.ariaLabel = `Board of ${level.rows} rows and ${level.cols} columns`;
    this.draw();
  }

  /** @param {Place | null} [place] Where the hidden cursor waits for the next arrow. */
  rest(place) {
    this.#cursor = place ?? this.#cursor;
    this.#cursorShown = false;
    this.draw();
  }

  draw() {
    cancelAnimationFrame(this.#frame);
    if (!this.#shown) return;
    const { level, lattice, position } = this.#shown;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    const unit = canvas.width / (lattice.width + SHORE);
    canvas.height = Math.round(unit * (lattice.height + SHORE));
    pen.scale(unit, unit);
    pen.translate(SHORE / 2 - lattice.left, SHORE / 2 - lattice.top);
    const seen = this.#underWave(lattice, position);
    paintBoard(pen, lattice, seen, {
      start: level.free ? null : level.start,
      doubtful: this.#marks.doubtful,
      rings: this.#cursorShown ? [...this.#marks.rings, this.#cursor] : this.#marks.rings,
    });
    if (seen !== position) this.#frame = requestAnimationFrame(() => this.draw());
  }

  /**
   * The position, but as it was before on the cells that the wave has yet to reach.
   * @param {Lattice} lattice
   * @param {Position} position
   */
  #underWave(lattice, position) {
    const progress = this.#wave ? (performance.now() - this.#wave.started) / WAVE_MS : 1;
    if (!this.#wave || progress >= 1) return position;
    const [{ before }, from] = [this.#wave, lattice.cellAt(this.#wave.from)];
    const reach = progress * Math.hypot(lattice.width, lattice.height);
    const sources = lattice.cells.map(({ x, y }) =>
      Math.hypot(x - from.x, y - from.y) > reach ? before : position,
    );
    return {
      ...position,
      cells: sources.map(({ cells }, cell) => cells[cell]),
      flooded: sources.map(({ flooded }, cell) => flooded[cell]),
    };
  }

  /** @param {[number, number]} arrow */
  #moveCursor([right, down]) {
    if (!this.#shown) return;
    const { level, position } = this.#shown;
    const [row, col] = this.#onBoard([this.#cursor[0] + down, this.#cursor[1] + right]);
    const colour = position.cells[row * level.cols + col];
    const name = colour === null ? "a hole" : level.names[colour];
    const doubted = this.#marks.doubtful.some((place) => `${place}` === `${[row, col]}`);
    element("flood-cell").textContent =
      `Row ${row + 1}, column ${col + 1}: ${name}${doubted ? ", doubtful" : ""}`;
    [this.#cursor, this.#cursorShown] = [[row, col], true];
    this.draw();
  }

  /** @type {(event: MouseEvent) => Place} */
  #placeUnder({ offsetX, offsetY }) {
    if (!this.#shown) return this.#cursor;
    const { lattice } = this.#shown;
    const unit = canvas.clientWidth / (lattice.width + SHORE);
    const [left, top] = [lattice.left - SHORE / 2, lattice.top - SHORE / 2];
    return lattice.placeNear([left + offsetX / unit, top + offsetY / unit]);
  }

  /** @type {(place: Place) => Place} */
  #onBoard([row, col]) {
    const { rows = 1, cols = 1 } = this.#shown?.level ?? {};
    return [Math.max(0, Math.min(row, rows - 1)), Math.max(0, Math.min(col, cols - 1))];
  }
}
