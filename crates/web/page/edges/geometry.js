// Where cells, sides and the tray lie in the drawing. Every tile is a regular polygon.

/** @import { Cell, Point, Scene, Side, Target } from "./types.js" */

/** A side's length in the drawing. Browsers set text badly at sizes near 1. */
export const SIDE = 100;
export const TRAY_SCALE = 0.55;
/** The height of an empty tray, in rows. */
const EMPTY_TRAY = 0.5;

/**
 * @param {number} angle In degrees, clockwise from north.
 * @param {number} length
 * @param {Point} from
 * @returns {Point}
 */
export function towards(angle, length, from = { x: 0, y: 0 }) {
  const radians = (angle * Math.PI) / 180;
  return { x: from.x + length * Math.sin(radians), y: from.y - length * Math.cos(radians) };
}

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point[]} points */
export const spell = (points) =>
  points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");

/** @typedef {ReturnType<typeof polygonOf>} Polygon */

/** @param {number} sides */
export function polygonOf(sides) {
  const [step, radius] = [360 / sides, SIDE / 2 / Math.sin(Math.PI / sides)];
  return {
    /** The angle between two sides. */
    step,
    /** From a tile's middle to a corner. */
    radius,
    /** From a tile's middle to a side. */
    apothem: SIDE / 2 / Math.tan(Math.PI / sides),
    /** Those of a tile whose side 0 faces north. Side i starts at corner i. */
    corners: Array.from({ length: sides }, (_, side) => towards((side - 0.5) * step, radius)),
  };
}

export class Geometry {
  /** @param {Scene} scene */
  constructor({ sides, cells }) {
    const { step, radius, apothem, corners } = polygonOf(sides);
    this.step = step;
    this.radius = radius;
    this.apothem = apothem;
    this.corners = corners;
    this.cells = cells.map(({ x, y, angle }) => ({ x: x * SIDE, y: y * SIDE, angle }));

    const outline = this.cells.flatMap((cell) =>
      this.corners.map((_, side) =>
        towards(cell.angle + (side - 0.5) * this.step, this.radius, cell),
      ),
    );
    const [xs, ys] = [outline.map(({ x }) => x), outline.map(({ y }) => y)];
    /** Room for the costs on the rim. */
    this.margin = 0.14 * this.radius + 6;
    /** The room of a tile in the tray. */
    this.slot = TRAY_SCALE * (sides === 4 ? 1.08 * SIDE : 2 * this.radius);
    this.left = Math.min(...xs);
    this.top = Math.min(...ys);
    this.width = Math.max(...xs) - this.left;
    this.trayTop = Math.max(...ys) + 1.5 * this.margin;
    this.trayColumns = Math.max(1, Math.floor(this.width / this.slot));
  }

  /** @param {Side} side */
  middleOf([cell, side]) {
    return towards(this.cells[cell].angle + side * this.step, this.apothem, this.cells[cell]);
  }

  /**
   * A point just outside a side, clear of its middle.
   * @param {Side} side
   */
  besideSide([cell, side]) {
    const facing = this.cells[cell].angle + side * this.step;
    return towards(
      facing + 90,
      SIDE / 4,
      towards(facing, this.margin / 3, this.middleOf([cell, side])),
    );
  }

  /**
   * @param {number} place
   * @returns {Cell}
   */
  inTray(place) {
    const [row, column] = [Math.floor(place / this.trayColumns), place % this.trayColumns];
    return {
      x: this.left + ((column + 0.5) * this.width) / this.trayColumns,
      y: this.trayTop + (row + 0.5) * this.slot + this.margin / 4,
      angle: this.cells[0].angle,
    };
  }

  /** @param {number} tiles */
  trayHeight(tiles) {
    return Math.max(EMPTY_TRAY, Math.ceil(tiles / this.trayColumns)) * this.slot + this.margin / 2;
  }

  /**
   * Anywhere off the board counts as the tray.
   * @param {Point} point
   * @returns {Target}
   */
  targetAt(point) {
    const distances = this.cells.map((cell) => distance(cell, point));
    const nearest = Math.min(...distances);
    return nearest < this.radius && point.y < this.trayTop ? distances.indexOf(nearest) : "tray";
  }
}
