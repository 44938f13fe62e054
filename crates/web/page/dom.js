// Finding and making elements. Nothing here parses markup, so users' text can only be text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${type.name} #${id}`);
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/** @param {string} id */
export const select = (id) => find(id, HTMLSelectElement);

/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);

/** @param {string} id */
export const choice = (id) => select(id).value;

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} T
 * @param {T} parent
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(parent, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) parent.setAttribute(name, String(value));
  parent.append(...children);
  return parent;
}

/**
 * Shows a score, or a dash while there is none.
 * @param {string} id
 * @param {string | number | undefined} score
 */
export function showScore(id, score) {
  const text = score?.toLocaleString("en") ?? "–";
  element(id).textContent = text;
  element(id).classList.toggle("long", text.length > 5);
}

/** @typedef {{ text: string, tone?: "good" | "bad" | "busy" }} Verdict */

/**
 * @param {string} id
 * @param {Verdict} verdict
 */
export function showVerdict(id, { text, tone }) {
  const line = element(id);
  // A screen reader speaks the line each time that it is set.
  if (line.textContent !== text) line.textContent = text;
  line.dataset.tone = tone ?? "";
}

/**
 * Shows one of two buttons that share a place, and lets the focus stay there.
 * @param {string} shown
 * @param {string} hidden
 */
export function swapButtons(shown, hidden) {
  const focused = document.activeElement === button(hidden);
  button(shown).hidden = false;
  button(hidden).hidden = true;
  if (focused) button(shown).focus();
}

/**
 * Gives a list this many buttons, each with its place as its value. Those that are there stay, so
 * that they keep the focus.
 * @param {string} id
 * @param {number} count
 * @param {() => HTMLElement} makeItem
 */
export function refill(id, count, makeItem = () => html("button", { type: "button" })) {
  const list = element(id);
  while (list.children.length > count) list.lastElementChild?.remove();
  while (list.children.length < count) list.append(makeItem());
  const buttons = [...list.querySelectorAll("button")];
  buttons.forEach((item, place) => (item.value = String(place)));
  return buttons;
}

/**
 * @param {HTMLElement} target
 * @param {{ fill: string, ink: string }} paint
 */
export function tint(target, { fill, ink }) {
  target.style.setProperty("--fill", fill);
  target.style.setProperty("--on-fill", ink);
}

/**
 * Shows those parts of an element that are marked as this game's, and hides the other game's.
 * @param {Element} parent
 * @param {string} game
 */
export function showPartsOf(parent, game) {
  for (const part of parent.querySelectorAll("[data-game]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-game") !== game);
  }
}

/** Whether keys that go to this element are text, or choose from a list. */
export const takesKeys = (/** @type {EventTarget | null} */ target) =>
  target instanceof Element && target.matches("input, select, textarea");

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun, nouns = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;

/** @type {Partial<Record<string, [right: number, down: number]>>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
