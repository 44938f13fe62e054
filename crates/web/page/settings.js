// The theme and the symbols, which the browser remembers between visits.

import { button } from "./dom.js";

const { dataset } = document.documentElement;

export const symbolsShown = () => dataset.symbols === "on";

/** @param {() => void} onChange */
export function offerSettings(onChange) {
  /** @type {(key: string, value: string) => void} */
  const choose = (key, value) => {
    dataset[key] = value;
    button("symbols").ariaPressed = String(symbolsShown());
    storage()?.setItem(key, value);
    onChange();
  };
  for (const key of ["theme", "symbols"]) {
    const value = storage()?.getItem(key);
    if (value) choose(key, value);
  }
  button("symbols").addEventListener("click", () =>
    choose("symbols", symbolsShown() ? "off" : "on"),
  );
  button("theme").addEventListener("click", () => choose("theme", isDark() ? "light" : "dark"));
}

function isDark() {
  return dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
}

/** A browser that blocks cookies throws at the mere mention of its storage. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
