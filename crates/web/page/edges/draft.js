// A problem while its tiles are entered, and its way from and to the JSON of problem files.
//
// An edge holds a brush: the place of its picture in the list, from 1, and negative for the second
// half. 0 is the blank. So a picture can be renamed without touching the tiles.

/**
 * @typedef {object} Draft
 * @property {{ shape?: string, cells?: number, seams?: number[][] }} board
 * @property {string} match
 * @property {number | null} rim
 * @property {boolean} turn
 * @property {string[]} pictures Under `difference`, numbers.
 * @property {string[]} halves
 * @property {Record<number, string | undefined>} spellings Those of a file, until they are renamed.
 * @property {(number | null)[][]} tiles
 * @property {string} [name]
 * @property {number[][]} [pins]
 */

const PICTURES = ["red", "yellow", "green", "blue"];
const HALVES = ["head", "tail"];
const NUMBERS = [..."123456789"];

/** @type {(count: number, sides: number) => null[][]} */
const blankTiles = (count, sides) => Array.from({ length: count }, () => Array(sides).fill(null));

/** @returns {Draft} Scramble Squares, which most people with cards on their table have. */
export const newDraft = () => ({
  board: { shape: "3x3" },
  match: "opposite",
  rim: null,
  turn: true,
  pictures: PICTURES,
  halves: HALVES,
  spellings: {},
  tiles: blankTiles(9, 4),
});

/**
 * @param {import("./types.js").Scene} scene
 * @returns {Draft}
 */
export function draftOf({ problem, match, rim, may_turn }) {
  /** @type {{ tiles: number[][], symbols?: Record<number, string>, [key: string]: any }} */
  const { r, c, shape, cells, seams, tiles, symbols = {}, name, pins } = JSON.parse(problem);
  const offered = match === "difference" ? NUMBERS.map(Number) : [];
  const sizes = [...new Set([...tiles.flat(), rim ?? 0, ...offered].map(Math.abs))]
    .filter((size) => size > 0)
    .sort((a, b) => a - b);
  const places = new Map(sizes.map((size, place) => [size, place + 1]));
  /** @param {number} value */
  const brushOf = (value) => Math.sign(value) * (places.get(Math.abs(value)) ?? 0);
  /** @param {number} value */
  const partsOf = (value) => splitHalf(symbols[value] ?? symbols[-value] ?? `${value}`, match);
  const pairs = sizes.map((size) => [partsOf(size)[1], partsOf(-size)[1]]);
  const halves = pairs.find(([first, second]) => first && second && first !== second) ?? HALVES;
  /** @param {number} value A slip may have left a picture with one half, so the other needs a name. */
  function spell(value) {
    const [picture, seen] = partsOf(value);
    const other = seen && `${picture}/${halves.find((half) => half !== seen)}`;
    return symbols[value] ?? other ?? String(value);
  }
  const values = [0, ...sizes, ...sizes.map((size) => -size)];
  return {
    board: (r ?? shape) ? { shape: shape ?? `${r}x${c}` } : { cells, seams },
    match,
    rim: rim === null ? null : brushOf(rim),
    turn: may_turn,
    pictures: sizes.map((size) => (match === "difference" ? `${size}` : partsOf(size)[0])),
    halves,
    spellings: Object.fromEntries(values.map((value) => [brushOf(value), spell(value)])),
    tiles: tiles.map((tile) => tile.map(brushOf)),
    name,
    pins,
  };
}

/** @type {(symbol: string, match: string) => string[]} */
const splitHalf = (symbol, match) =>
  (match === "opposite" && symbol.match(/^(.+)[/ ](.+)$/)?.slice(1)) || [symbol];

/** @param {Draft} draft All that an edge can be set to. */
export function brushesOf({ match, rim, pictures, tiles }) {
  const hasBlank = match === "difference" || rim === 0 || tiles.some((tile) => tile.includes(0));
  const drawn = pictures.flatMap((_, place) =>
    match === "opposite" ? [place + 1, -place - 1] : place + 1,
  );
  return hasBlank ? [0, ...drawn] : drawn;
}

/** @type {(draft: Draft, brush: number) => string} */
function symbolOf({ match, pictures, halves, spellings }, brush) {
  if (brush === 0) return spellings[0] ?? "–";
  const half = match === "opposite" ? `/${halves[brush > 0 ? 0 : 1] ?? Math.sign(brush)}` : "";
  return spellings[brush] ?? pictures[Math.abs(brush) - 1] + half;
}

/**
 * @param {Draft} draft One whose edges all hold a brush.
 * @returns {string}
 */
export function problemOf(draft) {
  const { board, match, rim, turn, pictures, tiles, name, pins } = draft;
  const numeric = match === "difference";
  /** @param {number | null} brush */
  const valueOf = (brush) => (numeric && brush ? Number(pictures[brush - 1]) : brush);
  const symbols = numeric ? [] : brushesOf(draft).map((brush) => [brush, symbolOf(draft, brush)]);
  return JSON.stringify({
    name,
    ...board,
    match,
    rim: valueOf(rim),
    turn,
    tiles: tiles.map((tile) => tile.map(valueOf)),
    pins,
    symbols: Object.fromEntries(symbols),
  });
}

/** @param {Draft} draft A problem with a tile for each brush, for the solver to colour and name. */
export function legendOf(draft) {
  const tiles = brushesOf(draft).map((brush) => Array(4).fill(brush));
  return problemOf({ ...draft, board: { shape: "1x1" }, pins: [], tiles });
}

/**
 * @param {Draft} draft
 * @param {string[]} names
 * @returns {Draft}
 */
export function withPictures(draft, names) {
  const pictures = names.filter((name) => draft.match !== "difference" || /^\d+$/.test(name));
  const kept = Object.entries(draft.spellings).filter(([brush]) => {
    const place = Math.abs(Number(brush)) - 1;
    return pictures[place] === draft.pictures[place];
  });
  const next = { ...draft, pictures, spellings: Object.fromEntries(kept) };
  return Math.abs(draft.rim ?? 0) > pictures.length ? { ...next, rim: null } : next;
}

/** @type {(draft: Draft, match: string) => Draft} Numbers and pictures don't share their names. */
export function withMatch(draft, match) {
  const names = match === "difference" ? NUMBERS : draft.match === "difference" && PICTURES;
  const rim = match === "difference" ? 0 : null;
  return { ...draft, match, rim, pictures: names || draft.pictures, spellings: {} };
}

/** @type {(draft: Draft, count: number, sides: number) => Draft} Keeps the tiles that still fit. */
export function withTiles(draft, count, sides) {
  const kept = draft.tiles[0].length === sides ? draft.tiles.slice(0, count) : [];
  const pins = draft.pins?.filter(([tile]) => tile <= kept.length);
  return { ...draft, pins, tiles: [...kept, ...blankTiles(count - kept.length, sides)] };
}
