/**
 * Flood-It and the Tile Game, solved with proven bounds.
 *
 * Every function runs in a worker, and never blocks its caller. Rows, columns, tiles and sides
 * count from 1. An option is a flag of the command line in camel case, and a problem has the keys
 * of the JSON format.
 */

/** A file in any format that the command line reads: its text or its bytes. */
export type File = string | Blob | ArrayBuffer | ArrayBufferView;
export type Pair = [number, number];

/** An error, a warning or an assumption. */
export interface Note {
  kind: "invalid" | "ambiguous" | "too-large" | "io" | "doubt" | "warning" | "assumed" | "remark";
  message: string;
  line: number | null;
  column: number | null;
  /** The options that would settle it, or that were assumed. `null` is a value to be chosen. */
  settings: { name: string; value: unknown }[];
}

/** What bad input is rejected with. */
export class TilewrightError extends Error {
  constructor(note: Note);
}
export interface TilewrightError extends Note {}

export interface Budget {
  /** Seconds for each problem, or `null` for no limit. By default 10, but none for a count. */
  timeLimit?: number | null;
  /** Bytes, or a size such as `"1G"`. By default 512 MB, and at most 2 GB. */
  memoryLimit?: number | string;
  /** One short pass of fixed effort, with no attempt at proof and no clock. */
  fast?: boolean;
  seed?: number | bigint;
  /** Ends a search with its best answer so far, and any other call with the signal's reason. */
  signal?: AbortSignal;
  /** Hears of assumptions and warnings. By default, warnings go to the console. */
  onNote?: (note: Note) => void;
}

export interface Progress<Answer> {
  /** Sees each better answer or bound. */
  onProgress?: (answer: Answer) => void;
}

/** The keys that every record has. */
export interface Labelled {
  index: number;
  /** A hash of the problem and its rules, the same in every release. */
  problem: string;
  name?: string;
  /** Whether a signal cut the search short. */
  interrupted?: boolean;
  /** The rules that nobody stated, with the values that they were given. */
  assumed?: Record<string, unknown>;
  /** Why the input may mean another problem than the one that was answered. */
  doubts?: string[];
}

export interface Scored extends Labelled {
  cost: number;
  /** Proven: nothing costs less. */
  lowerBound: number;
  /** Whether the two are equal. */
  optimal: boolean;
  /** If it was asked for: JSON Lines that `check` confirms. */
  certificate?: string;
}

export interface Verdict {
  index?: number;
  verdict: "confirmed" | "refused" | "undecided";
  cost?: number;
  lowerBound?: number;
  optimal?: boolean;
  cause?: string;
}

export interface Drawing<Answer> {
  /** The solution to show. Without one, the problem is drawn as it is given. */
  answer?: Answer;
  /** Seconds for each step of a GIF. */
  pace?: number;
}

/** What both games have. */
export interface Game<Problem, Input, Solution, Answer, Options, Recipe, Style> {
  /** The problems in a file, which for Flood-It may be a screenshot. */
  read(input: File | Input, options?: Options): Promise<Problem[]>;
  /** The best answer within the budget. It is never worse than the one it starts `from`. */
  solve(
    problem: File | Input,
    options?: Options & Progress<Answer> & { from?: Solution; certificate?: boolean },
  ): Promise<Answer>;
  /** The answers in order. `onProgress` sees each, and a signal ends it with those that are done. */
  solveMany(
    problems: File | Iterable<Input>,
    options?: Options & Progress<Answer>,
  ): Promise<Answer[]>;
  /** The cost by the rules alone. It rejects with the rule that is broken. */
  verify(problem: File | Input, answer: Solution, options?: Options): Promise<number>;
  /** Random problems. A seed gives those of the command line. */
  generate(options?: Options & Recipe): Promise<Problem[]>;
  /** The text of an SVG, or the bytes of another format. */
  draw(problem: File | Input, options?: Options & Style & { format?: "svg" }): Promise<string>;
  draw(
    problem: File | Input,
    options: Options & Style & { format: "png" | "gif" | "pdf" },
  ): Promise<Uint8Array>;
  /** A model for another solver: DIMACS CNF, which needs `atMost`, or for tiles also LP. */
  export(
    problem: File | Input,
    options: Options & { format: "cnf" | "lp"; atMost?: number },
  ): Promise<string>;
  /** The certificate of an answer. Those of many are joined as they are. */
  certify(problem: File | Input, answer: Answer, options?: Options): Promise<string>;
  /** The verdict on each certificate. With `input`, they must be about exactly those problems. */
  check(certificates: File, options?: Options & { input?: Input[] }): Promise<Verdict[]>;
}

export namespace Flood {
  export type Colour = string | number;
  export type Lattice = "square" | "hex" | "hex-columns" | "triangle";

  export interface Rules {
    /** A corner such as `"top-right"`, `"centre"`, a row and a column, or a graph's cell. */
    start?: string | Pair | number;
    lattice?: Lattice;
    wrap?: boolean;
    diagonal?: boolean;
    free?: boolean;
    finish?: Colour;
  }

  /** Either a `board`, where `null` is a hole, or a graph's `cells` and `links`. */
  export interface Problem extends Rules {
    board?: (Colour | null)[][] | string[];
    cells?: Colour[];
    links?: Pair[];
    colours?: Colour[];
    name?: string;
    moves_left?: number;
    doubts?: string[];
    /** A generated level's par, its solution, and how hard that is to find. */
    cost?: number;
    moves?: string[];
    difficulty?: number;
  }

  export interface Options extends Budget, Rules {
    movesLeft?: number;
    inputFormat?: string;
    /** Rows and columns, of a board that is generated or in a screenshot. */
    size?: Pair | number;
    /** The number of colours on such a board. */
    colours?: number;
  }

  export interface Recipe {
    count?: number;
    /** The par, or its least and most. */
    moves?: number | Pair;
    graded?: boolean;
    difficulty?: "easy" | "medium" | "hard";
  }

  /** In a free game, `at` has the row and column of each move. */
  export type Moves = Colour[] | { moves: Colour[]; at?: Pair[] };

  export interface Answer extends Scored {
    moves: string[];
    at?: Pair[];
    /** If moves are limited: whether they are enough, or `null` if the search couldn't tell. */
    winnable?: boolean | null;
  }

  /** What was not proven within the budget is `null`. */
  export interface Analysis extends Answer {
    /** The fewest moves still needed after each first move. */
    after: Record<string, number> | null;
    solutions: number | null;
    difficulty: number | null;
  }

  export interface Position {
    problem: Problem;
    won: boolean;
    /** Row by row, whether each cell belongs to the flood. */
    flood: boolean[][];
    legal: { moves: string[]; at?: Pair[] };
  }

  export type Input = Problem | (Colour | null)[][];
  export type Style = Drawing<Answer> & { steps?: boolean };
}

export namespace Edges {
  export type Edge = number | string | [picture: string, half: string];

  export interface Rules {
    match?: "difference" | "equal" | "opposite";
    /** What the outside shows, or `null` where outer edges don't count. */
    rim?: number | string | null;
    turn?: boolean;
  }

  export interface Problem extends Rules {
    /** Each tile's edges, clockwise from north. */
    tiles: Edge[][];
    r?: number;
    c?: number;
    shape?: string;
    cells?: number;
    seams?: unknown[];
    /** Each is a tile, a row, a column and an orientation. */
    pins?: number[][];
    symbols?: Record<string, string>;
    name?: string;
    doubts?: string[];
    difficulty?: number;
  }

  export interface Options extends Budget, Rules {
    /** Rows and columns, or a shape such as `"hex:2"`. A problem's own board stands. */
    board?: Pair | string;
    edgeOrder?: string;
    inputFormat?: string;
    ignorePins?: boolean;
  }

  export interface Recipe {
    count?: number;
    colours?: number;
    unique?: boolean;
    graded?: boolean;
    symbols?: string[];
  }

  /** The tile on each cell, with 0 for none, and for every tile the edge that faces north. */
  export type Layout = number[][] | { board: number[][]; orientation?: number[] };

  export interface Answer extends Scored {
    board: number[][];
    orientation: number[];
    /** Why a matching puzzle has no perfect layout. */
    reason?: string;
    breakdown?: { seams: number; rim: number; leftOut: number; unavoidable: number };
  }

  export interface Count extends Labelled {
    /** The perfect layouts. From 16 digits on, it is a `bigint`. */
    count: number | bigint;
    /** Those that differ by more than turns of the board and swaps of identical tiles. */
    distinct: number;
    /** If not, there are at least this many. */
    complete: boolean;
  }

  export type Input = Problem | Edge[][];
  export interface Style extends Drawing<Answer> {
    steps?: boolean;
    /** For a PDF: the tiles at their true size, to print and cut. */
    cutOut?: boolean;
    /** Millimetres, or a length such as `"2.5in"`. */
    tileSize?: number | string;
    paper?: "a4" | "letter";
    /** The image file of each symbol, which is split across the seams. */
    pictures?: Record<string, Uint8Array>;
  }
}

export const flood: Game<
  Flood.Problem,
  Flood.Input,
  Flood.Moves,
  Flood.Answer,
  Flood.Options,
  Flood.Recipe,
  Flood.Style
> & {
  /** Each first move's cost, the number of optimal solutions, and the difficulty. */
  analyse(
    problem: File | Flood.Input,
    options?: Flood.Options & Progress<Flood.Analysis>,
  ): Promise<Flood.Analysis>;
  /** The position after some moves. */
  play(
    problem: File | Flood.Input,
    moves: Flood.Moves,
    options?: Flood.Options,
  ): Promise<Flood.Position>;
};

export const edges: Game<
  Edges.Problem,
  Edges.Input,
  Edges.Layout,
  Edges.Answer,
  Edges.Options,
  Edges.Recipe,
  Edges.Style
> & {
  /** Counts the perfect layouts of a matching puzzle. */
  count(
    problem: File | Edges.Input,
    options?: Edges.Options & Progress<Edges.Count> & { part?: Pair },
  ): Promise<Edges.Count>;
};
