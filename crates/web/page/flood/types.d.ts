// What the server and the page tell each other about Flood-It. Everything counts from 0.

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
