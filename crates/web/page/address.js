// The address holds the whole game: `#flood?size=2x2&...` or `#edges?problem=...`.
//
// Bookmarks must open for good. So a game's fields may be added to, but never renamed or given a
// new meaning. They follow the `#`, where no limit on a request's length applies.

import { showHash } from "./history.js";
import { recall, remember } from "./storage.js";

/** @typedef {Record<string, string | undefined>} Fields */

/** Characters that an address may hold as they are, and is easier to read with. */
const HARMLESS = /%(2C|3A|40|5B|5D|7B|7D)/g;

/** @param {string} text */
const escape = (text) => encodeURIComponent(text).replace(HARMLESS, decodeURIComponent);

/** @param {string} hash */
export function readAddress(hash) {
  const [game, ...query] = hash.slice(1).split("?");
  /** @type {Fields} */
  const fields = Object.fromEntries(new URLSearchParams(query.join("?")));
  return { game, fields };
}

/**
 * @param {string} game
 * @param {Fields} fields Those that are undefined or empty are left out.
 */
export function spellAddress(game, fields) {
  const pairs = Object.entries(fields).flatMap(([key, text]) =>
    text ? `${key}=${escape(text)}` : [],
  );
  return `#${game}?${pairs.join("&")}`;
}

/**
 * Shows a game in the address, and keeps it for a visit that starts at another.
 * @param {string} game
 * @param {Fields} fields
 */
export function writeAddress(game, fields) {
  const hash = spellAddress(game, fields);
  showHash(hash);
  remember(game, hash);
  return hash;
}

/** @param {string} game */
export const lastFields = (game) => readAddress(recall(game) ?? "").fields;

/**
 * The whole numbers of a field, such as `14x14` or `3,1,2`.
 * @param {Fields} fields
 * @param {string} key
 * @param {{ least?: number, count?: number }} [expected]
 */
export function numbersIn(fields, key, { least = 1, count } = {}) {
  const parts = (fields[key] ?? "").split(/[,x]/);
  const sound = parts.every((part) => /^\d{1,15}$/.test(part) && Number(part) >= least);
  if (!sound || parts.length !== (count ?? parts.length)) throw damaged(key);
  return parts.map(Number);
}

/** @param {string} key */
export const damaged = (key) => new Error(`The address is damaged: its "${key}" can't be read.`);
