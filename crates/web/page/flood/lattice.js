// Where the cells of a board are drawn: squares, hexagons in rows or columns, or triangles.
// In every lattice the middles of two cells that share a side are 1 apart.

/** @import { Level, Place } from "./types.js" */

/** @typedef {[x: number, y: number]} Point */

const ROOT_3 = Math.sqrt(3);

/**
 * A cell's middle, and the angle of its first corner.
 * @type {Record<Level["lattice"], { sides: number, at: (place: Place) => [...Point, number] }>}
 */
const LATTICES = {
  square: { sides: 4, at: ([row, col]) => [col, row, Math.PI / 4] },
  hex: { sides: 6, at: ([row, col]) => [col + (row % 2) / 2, (row * ROOT_3) / 2, Math.PI / 2] },
  "hex-columns": { sides: 6, at: ([row, col]) => [(col * ROOT_3) / 2, row + (col % 2) / 2, 0] },
  triangle: {
    sides: 3,
    at([row, col]) {
      const pointsLeft = (row + col) % 2;
      return [1.5 * col + pointsLeft / 2, (row * ROOT_3) / 2, pointsLeft * Math.PI];
    },
  },
};

/** @type {(name: string) => name is Level["lattice"]} */
export const isLattice = (name) => Object.hasOwn(LATTICES, name);

export class Lattice {
  /** @param {Level} level */
  constructor({ rows, cols, cells, lattice }) {
    const { sides, at } = LATTICES[lattice];
    const radius = 0.5 / Math.cos(Math.PI / sides);
    this.cols = cols;
    this.cells = cells.map((_, cell) => {
      const [x, y, first] = at(this.placeOf(cell));
      const corners = Array.from({ length: sides }, (_, corner) => {
        const angle = first + (2 * Math.PI * corner) / sides;
        return /** @type {Point} */ ([x + radius * Math.cos(angle), y + radius * Math.sin(angle)]);
      });
      return { x, y, corners };
    });

    // Two rows and two columns at each end hold the outermost corners.
    const rim = this.cells.filter((_, cell) => {
      const [row, col] = this.placeOf(cell);
      return Math.min(row, col, rows - 1 - row, cols - 1 - col) < 2;
    });
    const [xs, ys] = [0, 1].map((axis) =>
      rim.flatMap(({ corners }) => corners.map((at) => at[axis])),
    );
    this.left = Math.min(...xs);
    this.top = Math.min(...ys);
    this.width = Math.max(...xs) - this.left;
    this.height = Math.max(...ys) - this.top;
  }

  /** @type {(cell: number) => Place} */
  placeOf(cell) {
    return [Math.floor(cell / this.cols), cell % this.cols];
  }

  /** @param {Place} place */
  cellAt([row, col]) {
    return this.cells[row * this.cols + col];
  }

  /** @param {Point} point */
  placeNear([x, y]) {
    const distances = this.cells.map((cell) => Math.hypot(cell.x - x, cell.y - y));
    return this.placeOf(distances.indexOf(Math.min(...distances)));
  }

  /**
   * The sides that bound a set of cells: those that only one of them has.
   * @param {boolean[]} inside
   */
  shoreOf(inside) {
    /** @type {Map<string, [Point, Point]>} */
    const shore = new Map();
    for (const { corners } of this.cells.filter((_, cell) => inside[cell])) {
      corners.forEach((from, corner) => {
        const to = corners[(corner + 1) % corners.length];
        const key = `${Math.round(8 * (from[0] + to[0]))} ${Math.round(8 * (from[1] + to[1]))}`;
        if (!shore.delete(key)) shore.set(key, [from, to]);
      });
    }
    return [...shore.values()];
  }
}
