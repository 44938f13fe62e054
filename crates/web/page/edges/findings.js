// What the solver has found about a problem: its best layout, its bound, and its solutions.
// Findings only ever improve, and a reload keeps the last problem's.

/** @import { Answer, Layout, Scene, Solutions } from "./types.js" */

import { watch } from "../solver.js";
import { recall, remember } from "../storage.js";

/** @typedef {Pick<Findings, "best" | "bound" | "reason"> & { problem: string }} Saved */

export class Findings {
  #scene;
  #onNews;
  #search = new AbortController();
  /** @type {{ layout: Layout, cost: number } | undefined} */
  best;
  /** @type {number | undefined} */
  bound;
  /** @type {string | null} Why no layout is perfect. */
  reason = null;
  /** @type {Solutions | undefined} */
  solutions;
  counting = false;

  /**
   * @param {Scene} scene
   * @param {(answer?: Answer) => void} onNews
   */
  constructor(scene, onNews) {
    this.#scene = scene;
    this.#onNews = onNews;
    /** @type {Saved | null} */
    const saved = recall("edges-findings");
    if (saved?.problem !== scene.problem) return;
    ({ best: this.best, bound: this.bound, reason: this.reason } = saved);
  }

  get proven() {
    return this.best !== undefined && this.best.cost === this.bound;
  }

  /**
   * Looks for a layout cheaper than this one, until it has a proof or is stopped.
   * @param {Layout} layout
   * @returns {Promise<boolean>} Whether it came to its end.
   */
  async search(layout) {
    const [signal, { problem }] = [this.#restart(), this.#scene];
    /** @param {Answer} answer */
    const learn = (answer) => {
      const cost = answer.score.cost ?? Infinity;
      if (cost < (this.best?.cost ?? Infinity)) this.best = { layout: answer.layout, cost };
      this.bound = Math.max(this.bound ?? 0, answer.lower_bound);
      this.reason = answer.reason ?? this.reason;
      const { best, bound, reason } = this;
      remember("edges-findings", { problem, best, bound, reason });
      this.#onNews(answer);
    };
    if (!this.proven) await watch("edges/solve", { problem, layout }, signal, learn);
    return !signal.aborted;
  }

  /** Counts the solutions of a matching puzzle that is known to have one. */
  async count() {
    const { problem, matching } = this.#scene;
    if (!matching || this.best?.cost !== 0 || this.solutions) return;
    const signal = this.#restart();
    this.counting = true;
    this.#onNews();
    try {
      await watch("edges/count", { problem }, signal, (/** @type {Solutions} */ solutions) => {
        this.solutions = solutions;
      });
    } finally {
      if (!signal.aborted) {
        this.stop();
        this.#onNews();
      }
    }
  }

  stop() {
    this.#search.abort();
    this.counting = false;
  }

  #restart() {
    this.stop();
    return (this.#search = new AbortController()).signal;
  }
}
