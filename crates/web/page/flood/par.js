// What the solver has found about each position of a game, and what follows for par.
//
// A position's finish is the moves played to reach it plus the fewest that win from it. Par is the
// first position's finish. No move can lower the finish, so a lower bound also holds for all later
// positions, and a solution for all earlier ones. Nothing is claimed that these bounds don't prove.

/** @import { Answer, Level, Move } from "./types.js" */

import { sleep } from "../actions.js";
import { complain } from "../notice.js";
import { watch } from "../solver.js";
import { keyOf, sameMove } from "./line.js";

/** How long to wait for a proof, before the best moves so far will do. */
const PATIENCE_MS = 1500;
const POLL_MS = 20;

/** @typedef {{ low: number, high: number }} Finish */

/** One position, in the tree of all that the player has visited. */
class Finding {
  /** @type {Move[] | undefined} The shortest known way to win. */
  moves;
  bound = 0;
  /** Whether a search has had its full time here. */
  searched = false;
  /** @type {Map<string, Finding>} */
  #next = new Map();

  /** @param {Answer} answer */
  learn({ moves, lower_bound }) {
    if (moves.length < (this.moves?.length ?? Infinity)) this.moves = moves;
    this.bound = Math.max(this.bound, lower_bound);
  }

  /** @param {Move} move */
  after(move) {
    const next = this.#next.get(keyOf(move)) ?? new Finding();
    this.#next.set(keyOf(move), next);
    if (this.moves && sameMove(this.moves[0], move)) {
      next.learn({ moves: this.moves.slice(1), lower_bound: this.bound - 1 });
      next.searched ||= this.searched;
    }
    return next;
  }

  get settled() {
    return this.searched || this.moves?.length === this.bound;
  }
}

export class Par {
  #level;
  #onNews;
  /** @type {Move[]} */
  #moves = [];
  /** A finding for each position so far. */
  #line = [new Finding()];
  /** @type {{ finding: Finding, switch: AbortController } | undefined} */
  #search;

  /**
   * @param {Level} level
   * @param {() => void} onNews
   */
  constructor(level, onNews) {
    this.#level = level;
    this.#onNews = onNews;
  }

  /**
   * Turns to the game with these moves, and searches for what is still unknown about it.
   * @param {Move[]} moves
   */
  follow(moves) {
    this.#moves = moves;
    this.#line.length = 1;
    moves.forEach((move, played) => this.#line.push(this.#line[played].after(move)));
    const played = this.#mostWanted();
    if (played !== undefined && this.#search?.finding === this.#line[played]) return;
    this.stop();
    if (played !== undefined) this.#searchAfter(played);
  }

  stop() {
    this.#search?.switch.abort();
    this.#search = undefined;
  }

  get searching() {
    return this.#search !== undefined;
  }

  /** The shortest known way to win from the last position. */
  get solution() {
    return this.#line[this.#moves.length].moves;
  }

  /** The shortest known game, from its first move. */
  get bestGame() {
    const games = this.#line.flatMap(({ moves }, played) =>
      moves ? [[...this.#moves.slice(0, played), ...moves]] : [],
    );
    return games.sort((a, b) => a.length - b.length).at(0);
  }

  /** The solution, once it is proven or has taken long enough. */
  async awaitSolution() {
    // The last search may have failed.
    this.follow(this.#moves);
    const deadline = performance.now() + PATIENCE_MS;
    const ready = () =>
      this.#line[this.#moves.length].settled || (this.solution && performance.now() > deadline);
    while (this.searching && !ready()) await sleep(POLL_MS);
    return this.solution;
  }

  /** @returns {Finish[]} The bounds on the finish of each position so far. */
  finishes() {
    let [low, high] = [0, Infinity];
    const lows = this.#line.map(({ bound }, played) => (low = Math.max(low, played + bound)));
    const lengths = this.#line.map(({ moves }, played) => played + (moves?.length ?? Infinity));
    const highs = lengths
      .reverse()
      .map((length) => (high = Math.min(high, length)))
      .reverse();
    return lows.map((low, played) => ({ low, high: highs[played] }));
  }

  /** The position to search: any par, then the present, a proven par, and the moves between. */
  #mostWanted() {
    const [line, finishes, now] = [this.#line, this.finishes(), this.#moves.length];
    /** @param {number} played */
    const proven = (played) => finishes[played].low === finishes[played].high;
    if (!line[0].moves && !line[0].searched) return 0;
    if (!line[now].settled) return now;
    const earlier = proven(0) ? [...line.keys()] : [0];
    return earlier.find((played) => !proven(played) && !line[played].settled);
  }

  /** @param {number} played */
  async #searchAfter(played) {
    const finding = this.#line[played];
    const { signal } = (this.#search = { finding, switch: new AbortController() }).switch;
    const game = { level: this.#level, moves: this.#moves.slice(0, played) };
    try {
      await watch("flood/solve", game, signal, (/** @type {Answer} */ answer) => {
        finding.learn(answer);
        this.follow(this.#moves);
        this.#onNews();
      });
      if (signal.aborted) return;
      finding.searched = true;
      this.follow(this.#moves);
    } catch (error) {
      this.stop();
      complain(error);
    }
    this.#onNews();
  }
}
