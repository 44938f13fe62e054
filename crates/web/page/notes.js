// Errors and remarks, which the solver gives as data. A setting is called what its field is.

import { find } from "./dom.js";

/**
 * @typedef {object} Note
 * @property {string} kind
 * @property {string} message With a NUL in the place of each setting.
 * @property {Setting[]} settings
 */
/** @typedef {{ name: string, value: string | number | boolean | null }} Setting */

export class Refusal extends Error {
  /** @param {Note} note */
  constructor(note) {
    super(spell(note));
    /** The fields that would settle it. */
    this.fields = note.settings.flatMap((setting) => fieldOf(setting) ?? []);
  }
}

/** @param {Note} note */
export function spell({ message, settings }) {
  const spelled = settings.map(spellSetting);
  return message.replaceAll("\0", () => spelled.shift() ?? "");
}

/** @param {Setting} setting */
function fieldOf({ name }) {
  const field = find("opener-form", HTMLFormElement).elements.namedItem(name);
  return field instanceof HTMLInputElement || field instanceof HTMLSelectElement ? field : null;
}

/** @param {Setting} setting */
function spellSetting(setting) {
  const field = fieldOf(setting);
  const label = field?.labels?.[0].querySelector("span")?.textContent;
  const options = field instanceof HTMLSelectElement ? [...field.options] : [];
  const option = options.find(({ value }) => value === String(setting.value));
  const value = field?.type === "checkbox" ? null : (option?.text ?? setting.value);
  return `“${label ?? setting.name.replaceAll("_", " ")}${value === null ? "" : `: ${value}`}”`;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
