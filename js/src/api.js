// The package's functions. `index.d.ts` documents them.

/** @import { Pool } from "./pool.js" */
/** @import { Keys } from "./client.js" */
/** @import * as Package from "../index.js" */

import { call, isFile, parse, record, search } from "./client.js";
import { text } from "./pool.js";

/** As on the command line, a seed that we draw is easy to type again. */
const SEEDS = 1e9;

/** @param {unknown} problem */
const one = (problem) => (isFile(problem) ? { file: problem } : { values: [problem] });

/**
 * An answer's solution, where a list is the moves of Flood-It or the rows of a layout.
 * @param {string} game
 * @param {any} answer
 */
function solution(game, answer) {
  const keys = Array.isArray(answer) ? { [game === "flood" ? "moves" : "board"]: answer } : answer;
  const { moves, at, board, orientation } = keys;
  return game === "flood" ? { moves: moves?.map(String), at } : { board, orientation };
}

/**
 * @param {string} game
 * @param {any} answer
 */
const bounded = (game, answer) =>
  answer && { ...solution(game, answer), lower_bound: answer.lowerBound, index: answer.index };

/**
 * What both games have.
 * @param {Pool} pool
 * @param {string} game
 */
function shared(pool, game) {
  /** @type {(operation: string, more: Keys, options?: Keys) => Promise<Uint8Array>} */
  const ask = (operation, more, options = {}) => call(pool, { game, operation, ...more }, options);

  /** @type {(problem: unknown, answer: Keys, options?: Keys) => Promise<string>} */
  const certify = async (problem, answer, options) =>
    text(await ask("certify", { ...one(problem), answer: bounded(game, answer) }, options));

  return {
    certify,

    /** @type {(input: unknown, options?: Keys) => Promise<any[]>} */
    read: async (input, options) =>
      parse(await ask("read", one(input), options)).map((/** @type {any[]} */ [problem, doubts]) =>
        doubts.length ? { ...problem, doubts } : problem,
      ),

    /** @type {(problem: unknown, options?: Keys) => Promise<any>} */
    async solve(problem, { from, certificate, ...options } = {}) {
      const request = { ...one(problem), answer: from && solution(game, from) };
      const answer = await search(pool, { game, operation: "solve", ...request }, options);
      if (!certificate) return answer;
      // After a signal there is no time for more than a first bound.
      const { signal, ...rest } = options;
      const hurry = {
        onProgress: undefined,
        onNote: () => {},
        ...(signal?.aborted && { timeLimit: 0 }),
      };
      return { ...answer, certificate: await certify(problem, answer, { ...rest, ...hurry }) };
    },

    /** @type {(problems: unknown, options?: Keys) => Promise<any[]>} */
    async solveMany(problems, { onProgress, ...options } = {}) {
      const input = isFile(problems)
        ? { file: problems }
        : { values: [.../** @type {any} */ (problems)] };
      /** @type {any[]} */
      const answers = [];
      await call(pool, { game, operation: "solve_many", ...input }, options, (bytes) => {
        answers.push(record(parse(bytes)));
        onProgress?.(answers.at(-1));
      }).catch((error) => {
        if (!options.signal?.aborted) throw error;
      });
      return answers;
    },

    /** @type {(problem: unknown, answer: unknown, options?: Keys) => Promise<number>} */
    verify: async (problem, answer, options) =>
      parse(await ask("verify", { ...one(problem), answer: solution(game, answer) }, options)),

    /** @type {(options?: Keys) => Promise<any[]>} */
    async generate({ seed = Math.floor(Math.random() * SEEDS), ...options } = {}) {
      return parse(await ask("generate", {}, { ...options, seed }));
    },

    /** @type {(problem: unknown, options?: Keys) => Promise<any>} */
    async draw(problem, { answer, format = "svg", ...options } = {}) {
      const request = { ...one(problem), answer: bounded(game, answer), format };
      const picture = await ask("draw", request, options);
      return format === "svg" ? text(picture) : picture;
    },

    /** @type {(problem: unknown, options: Keys) => Promise<string>} */
    export: async (problem, { format, atMost, ...options }) =>
      text(await ask("export", { ...one(problem), format, at_most: atMost }, options)),

    /** @type {(certificates: unknown, options?: Keys) => Promise<any[]>} */
    check: async (certificates, { input, ...options } = {}) =>
      parse(await ask("check", { file: certificates, values: input }, options)).map(record),
  };
}

/**
 * @param {Pool} pool
 * @returns {Pick<typeof Package, "flood" | "edges">}
 */
export const api = (pool) => ({
  flood: {
    ...shared(pool, "flood"),

    analyse: (problem, options = {}) =>
      search(pool, { game: "flood", operation: "analyse", ...one(problem) }, options),

    async play(problem, moves, options = {}) {
      const request = { game: "flood", operation: "play", answer: solution("flood", moves) };
      const [after, position] = parse(await call(pool, { ...request, ...one(problem) }, options));
      return { problem: after, ...position };
    },
  },

  edges: {
    ...shared(pool, "edges"),

    count: (problem, options = {}) =>
      search(pool, { game: "edges", operation: "count", ...one(problem) }, options),
  },
});
