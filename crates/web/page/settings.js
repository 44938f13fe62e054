// The theme, the symbols and what New deals, which the browser remembers between visits.

import { button } from "./dom.js";
import { recall, recallText, remember, rememberText } from "./storage.js";

const { dataset } = document.documentElement;
const darkSystem = matchMedia("(prefers-color-scheme: dark)");

export const symbolsShown = () => dataset.symbols === "on";

const isDark = () => (dataset.theme ? dataset.theme === "dark" : darkSystem.matches);

/** @param {() => void} onChange Called when the page's look has changed. */
export function offerSettings(onChange) {
  /** @type {(key: string, value: string) => void} */
  const choose = (key, value) => {
    dataset[key] = value;
    button("symbols").ariaPressed = String(symbolsShown());
    rememberText(key, value);
    onChange();
  };
  for (const key of ["theme", "symbols"]) {
    const value = recallText(key);
    if (value) choose(key, value);
  }
  button("symbols").addEventListener("click", () =>
    choose("symbols", symbolsShown() ? "off" : "on"),
  );
  button("theme").addEventListener("click", () => choose("theme", isDark() ? "light" : "dark"));
  darkSystem.addEventListener("change", onChange);

  for (const list of document.querySelectorAll("select")) {
    if (!list.closest(".recipe")) continue;
    const chosen = [...list.options].find(({ value }) => value === recall(list.id));
    if (chosen) chosen.selected = true;
    list.addEventListener("change", () => remember(list.id, list.value));
  }
}

/** The browser draws the seed, so that the solver's answers depend on its requests alone. */
export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
