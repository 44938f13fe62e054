// What the solver and the page tell each other about Flood-It, and what the page keeps of a game.
// Everything counts from 0.

import type { Line } from "./line.js";
import type { Par } from "./par.js";

export type Place = [row: number, col: number];

/** A board before any move, with its rules. */
export interface Level {
  rows: number;
  cols: number;
  names: string[];
  /** Row by row: a place in `names`, or null for a hole. */
  cells: (number | null)[];
  start: Place;
  wrap: boolean;
  diagonal: boolean;
  free: boolean;
  lattice: "square" | "hex" | "hex-columns" | "triangle";
  /** The colour that the board must end in. */
  finish: number | null;
  /** The most moves, counted from the first. */
  limit: number | null;
}

export interface Move {
  colour: number;
  /** Only in a free game. */
  at: Place | null;
}

export interface Paint {
  fill: string;
  /** What can be read on the fill. */
  ink: string;
}

/** A level after some moves. */
export interface Position {
  cells: (number | null)[];
  flooded: boolean[];
  won: boolean;
  palette: Paint[];
}

export interface Answer {
  moves: Move[];
  lower_bound: number;
}

/** Where in a picture a board was read. */
export interface Screenshot {
  /** As parts of the picture's width and height. */
  area: [left: number, top: number, right: number, bottom: number];
  doubtful: Place[];
}

/** What is drawn on top of the cells. */
export interface Marks {
  start: Place | null;
  doubtful: Place[];
  rings: Place[];
}

export interface State {
  level: Level;
  line: Line;
  position: Position;
  par: Par;
  /** The date, if this is the board of a day. */
  day?: string;
  /** Whether the solver has given a move away. */
  helped: boolean;
  /** Whether the reader was unsure of the board. */
  doubted?: boolean;
  screenshot?: Screenshot;
  /** The chosen colour, where a click on the board needs one. */
  brush: number;
  hint: { move: Move; finish: number } | null;
  /** Stands for one run of the solution, while that lasts. */
  playing: object | null;
  editing: boolean;
  /** The boards before each correction, and after each that was undone. */
  undos: Pick<State, "level" | "day">[];
  redos: Pick<State, "level" | "day">[];
}
