// Corrections to a board that was misread. Each gives a new level, for the same moves.

/** @import { Level, Place } from "./types.js" */

const COLOUR_WORDS = "red blue yellow green purple orange pink cyan brown".split(" ");

/** @type {(level: Level, place: Place, colour: number) => Level} */
export const withCell = (level, [row, col], colour) => ({
  ...level,
  cells: level.cells.with(row * level.cols + col, colour),
});

/**
 * For a screenshot in which two colours were taken for one.
 * @param {Level} level
 * @returns {Level}
 */
export function withNewColour(level) {
  const worded = level.names.some((name) => COLOUR_WORDS.includes(name));
  const numbers = [...level.names, ""].map((_, place) => String(place + 1));
  const [name] = [...(worded ? COLOUR_WORDS : []), ...numbers].filter(
    (name) => !level.names.includes(name),
  );
  return { ...level, names: [...level.names, name] };
}
