// What the solver and the page tell each other about the Tile Game, and what the page keeps of a
// game. Everything counts from 0.

import type { Board } from "./board.js";
import type { Findings } from "./findings.js";

export interface Point {
  x: number;
  y: number;
}

/** A cell's middle, and where its side 0 faces, in degrees clockwise from north. */
export interface Cell extends Point {
  angle: number;
}

export type Side = [cell: number, side: number];

export interface Edge {
  label: string;
  fill: string;
  ink: string;
}

/** Where the tiles are. */
export interface Layout {
  /** The tile on each cell. */
  board: (number | null)[];
  /** For each tile, placed or not, the edge that lies on side 0. */
  turns: number[];
}

/** A problem, with all that it takes to draw it. A side has length 1. */
export interface Scene {
  /** In the JSON of problem files. */
  problem: string;
  caption: string;
  sides: number;
  cells: Cell[];
  /** The length of a row, where pins and answers count by rows. */
  cols: number;
  /** The seams whose two sides are drawn apart, as on a torus or a cube. */
  cuts: [Side, Side][];
  tiles: Edge[][];
  pinned: number[];
  may_turn: boolean;
  /** Whether a seam either matches or doesn't. */
  matching: boolean;
  match: string;
  rim: number | null;
  as_listed: Layout;
}

export interface Score {
  /** Null while a matching puzzle has an empty cell. */
  cost: number | null;
  /** Every seam and piece of rim that costs something. */
  seams: [side: Side, cost: number][];
  left_off: number;
}

export interface Answer {
  layout: Layout;
  score: Score;
  lower_bound: number;
  reason: string | null;
}

/** Where a tile can be put: on a cell, or in the tray. */
export type Target = number | "tray";

/** The perfect layouts that differ by more than turns of the board and swaps of identical tiles. */
export interface Solutions {
  distinct: number;
  /** If not, there may be more. */
  complete: boolean;
  /** The first of them. */
  layouts: Layout[];
}

/** A problem, and where its tiles lie. */
export interface Table {
  scene: Scene;
  layout: Layout;
}

export interface State extends Table {
  board: Board;
  score: Score;
  findings: Findings;
  undos: Table[];
  redos: Table[];
  /** While the search's layouts are shown as they come: the stacks that each leaves. */
  solving: Pick<State, "undos" | "redos"> | null;
  pinning: boolean;
  /** Whether the reader was unsure of the problem. */
  doubted: boolean;
}
