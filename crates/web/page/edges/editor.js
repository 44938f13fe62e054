// The dialog in which tiles are entered or corrected: choose an edge, then what it shows.
// What has been entered is kept, whether the dialog is closed or the page.

/** @import { Draft } from "./draft.js" */
/** @import { Edge, Scene, Table } from "./types.js" */

import { act, onClick, onPickFrom } from "../actions.js";
import { ARROWS, button, element, find, html, input, plural, refill, select } from "../dom.js";
import { svg, takesKeys, tint } from "../dom.js";
import { messageOf } from "../notes.js";
import { ask } from "../solver.js";
import { recall, remember } from "../storage.js";
import { brushesOf, draftOf, legendOf, newDraft, problemOf } from "./draft.js";
import { withMatch, withPictures, withTiles } from "./draft.js";
import { polygonOf } from "./geometry.js";
import { sceneOf } from "./problems.js";
import { drawBadge, drawLabels, drawWedges, fontSizeOn, orient } from "./tile.js";

/** @type {Edge} */
const UNSET = { label: "", fill: "transparent", ink: "none" };

const dialog = find("editor", HTMLDialogElement);
const sheet = element("editor-tiles");

/** @type {Draft} */
let draft;
/** @type {Table | null} The game that is corrected, if any. */
let original = null;
/** @type {Map<number | null, Edge>} How each brush looks. */
let legend = new Map();
/** The chosen edge, counted through all the tiles. */
let chosen = 0;

const sides = () => draft.tiles[0].length;
const offered = () => [...legend.keys()];
const storageKey = () => (original ? "edges-correction" : "edges-draft");

/**
 * @param {() => Table} table
 * @param {(table: Table) => Promise<void>} onDone
 */
export function offerEditor(table, onDone) {
  onClick("edges-enter", () => start(null));
  onClick("edges-edit", () => start(table()));
  button("editor-close").addEventListener("click", () => dialog.close());
  onClick("editor-clear", () => {
    chosen = 0;
    return show({ ...draft, tiles: draft.tiles.map((tile) => tile.map(() => null)) });
  });
  element("editor-form").addEventListener("submit", (event) => event.preventDefault());
  button("editor-done").addEventListener("click", () => attempt(() => finish(onDone)));

  onPickFrom("editor-brushes", (place) => setEdge(offered()[place], 1));
  sheet.addEventListener("click", ({ target }) => {
    const edge = target instanceof SVGElement && target.dataset.edge;
    if (edge) act(() => (Number(edge) === chosen ? cycleEdge() : choose(Number(edge))));
  });
  dialog.addEventListener("keydown", press);

  onEdit("editor-match", "change", (match) => withMatch(draft, match));
  onEdit("editor-pictures", "input", (text) => withPictures(draft, namesIn(text)));
  onEdit("editor-halves", "input", (text) => ({ ...draft, halves: namesIn(text), spellings: {} }));
  onEdit("editor-rim", "change", (rim) => ({ ...draft, rim: rim ? Number(rim) : null }));
  onEdit("editor-turn", "change", (ticked) => ({ ...draft, turn: Boolean(ticked) }));
  onEdit("editor-count", "change", (count) => withTiles(draft, Number(count), sides()));
  for (const id of ["editor-shape", "editor-rows", "editor-cols"]) onEdit(id, "change", withBoard);
}

/** @param {string} text */
const namesIn = (text) => [...new Set(text.split(",").map((name) => name.trim()))].filter(Boolean);

/** @param {() => unknown} action Its failure is shown in the dialog, which hides the notice. */
function attempt(action) {
  act(async () => {
    element("editor-error").textContent = "";
    await Promise.resolve()
      .then(action)
      .catch((error) => (element("editor-error").textContent = messageOf(error)));
  });
}

/**
 * @param {string} id
 * @param {string} event
 * @param {(value: string) => Draft | Promise<Draft>} edit
 */
function onEdit(id, event, edit) {
  const field = /** @type {HTMLInputElement | HTMLSelectElement} */ (element(id));
  field.addEventListener(event, () => {
    // Taken now, since an earlier edit may yet write to the field.
    const value =
      field instanceof HTMLInputElement && field.type === "checkbox" && !field.checked
        ? ""
        : field.value;
    if (field.reportValidity()) attempt(async () => show(await edit(value)));
  });
}

/** @param {Table | null} corrected */
async function start(corrected) {
  original = corrected;
  /** @type {{ of?: string, draft: Draft } | null} */
  const saved = recall(storageKey());
  const kept = saved?.of === original?.scene.problem ? saved?.draft : undefined;
  const first = kept ?? (original ? draftOf(original.scene) : newDraft());
  const [shape, size] = first.board.shape?.includes(":") ? first.board.shape.split(":") : [];
  const [rows, cols = rows] = (size ?? first.board.shape ?? "3").split("x");
  select("editor-shape").value = shape ?? (first.board.shape ? "squares" : "own");
  [input("editor-rows").value, input("editor-cols").value] = [rows, cols];
  element("editor-error").textContent = "";
  chosen = Math.max(0, first.tiles.flat().indexOf(null));
  await show(first);
  dialog.showModal();
  sheet.focus({ preventScroll: true });
  if (original) sheet.scrollIntoView();
  else choose(chosen, chosen > 0);
}

/** The solver knows how many cells a shape has, and how many sides. */
async function withBoard() {
  const [rows, cols] = [input("editor-rows").value, input("editor-cols").value];
  const kind = select("editor-shape").value;
  const shape = kind === "squares" ? `${rows}x${cols}` : `${kind}:${rows}`;
  /** @type {Scene} */
  const { cells, sides } = await ask("edges/generate", { board: shape, seed: 0 });
  return withTiles({ ...draft, board: { shape }, pins: [] }, cells.length, sides);
}

/** @param {Draft} next */
async function show(next) {
  const brushes = brushesOf(next);
  const { tiles } = brushes.length > 0 ? await sceneOf(legendOf(next)) : { tiles: [] };
  [draft, legend] = [next, new Map(tiles.map(([edge], place) => [brushes[place], edge]))];
  showFields();
  refill("editor-brushes", brushes.length).forEach((swatch, place) => {
    tint(swatch, tiles[place][0]);
    swatch.textContent = tiles[place][0].label;
  });
  sheet.replaceChildren(...draft.tiles.map((_, tile) => drawTile(tile)));
  choose(Math.min(chosen, draft.tiles.length * sides() - 1), false);
}

function showFields() {
  const shape = select("editor-shape").value;
  /** @type {(id: string, shown: boolean) => unknown} */
  const offer = (id, shown) => element(id).closest("label")?.toggleAttribute("hidden", !shown);
  offer("editor-rows", shape !== "own");
  offer("editor-cols", shape === "squares");
  offer("editor-halves", draft.match === "opposite");
  element("editor-size").textContent = { squares: "Rows", hex: "Rings" }[shape] ?? "Side";
  element("editor-things").textContent = draft.match === "difference" ? "Numbers" : "Pictures";
  select("editor-match").value = draft.match;
  input("editor-turn").checked = draft.turn;
  const texts = {
    count: draft.tiles.length,
    pictures: draft.pictures.join(", "),
    halves: draft.halves.join(", "),
  };
  for (const [key, text] of Object.entries(texts)) {
    const field = input(`editor-${key}`);
    if (field !== document.activeElement) field.value = String(text);
  }
  const rims = new Map([[0, "blank"]]);
  legend.forEach(({ label }, brush) => brush && rims.set(brush, label));
  const options = [...rims].map(([value, label]) => html("option", { value }, label));
  select("editor-rim").replaceChildren(html("option", { value: "" }, "anything"), ...options);
  select("editor-rim").value = String(draft.rim ?? "");
}

/** @param {number} tile */
function drawTile(tile) {
  const polygon = polygonOf(sides());
  const edges = draft.tiles[tile].map((brush) => legend.get(brush) ?? UNSET);
  const wedges = drawWedges(edges, polygon);
  wedges.forEach((wedge, side) => (wedge.dataset.edge = String(tile * sides() + side)));
  const reach = 3 + (sides() === 4 ? polygon.apothem : polygon.radius);
  const box = { viewBox: [-reach, -reach, 2 * reach, 2 * reach].join(" "), class: "tile" };
  const shape = svg("svg", box, ...wedges, ...drawLabels(edges, polygon), drawBadge(tile, polygon));
  shape.style.fontSize = `${fontSizeOn(polygon)}px`;
  orient(shape, 0, 0);
  return shape;
}

/** @param {number} edge */
function choose(edge, scroll = true) {
  const edges = draft.tiles.flat();
  if (edge >= 0 && edge < edges.length) chosen = edge;
  const [tile, side] = [Math.floor(chosen / sides()), chosen % sides()];
  const shape = sheet.children[tile];
  const points = shape.children[side].getAttribute("points") ?? "";
  sheet.querySelector(".cursor")?.remove();
  shape.lastElementChild?.before(svg("polygon", { class: "cursor", points }));
  if (scroll) shape.scrollIntoView({ block: "nearest" });
  const unset = edges.filter((brush) => !legend.has(brush)).length;
  const shown = legend.get(edges[chosen])?.label ?? "not set";
  element("editor-status").textContent =
    `Tile ${tile + 1}, edge ${side + 1}: ${shown}. ${unset ? `${plural(unset, "edge")} to go.` : ""}`;
  remember(storageKey(), { of: original?.scene.problem, draft });
}

/** @type {(brush: number | null | undefined, onwards: number) => void} */
function setEdge(brush, onwards) {
  if (brush === undefined) return;
  const tile = Math.floor(chosen / sides());
  draft.tiles[tile][chosen % sides()] = brush;
  sheet.children[tile].replaceWith(drawTile(tile));
  choose(chosen + onwards);
}

function cycleEdge() {
  const brushes = offered();
  const place = brushes.findIndex((brush) => brush === draft.tiles.flat()[chosen]);
  setEdge(brushes[(place + 1) % brushes.length], 0);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  if (takesKeys(target) || event.ctrlKey || event.metaKey || event.altKey) return;
  const arrow = ARROWS[key];
  if (arrow) act(() => choose(chosen + arrow[0] + arrow[1] * sides()));
  else if (/^\d$/.test(key)) act(() => setEdge(brushFor(key), 1));
  else if (key === "Delete" || key === "Backspace") act(() => setEdge(null, 0));
  else if (target === sheet && (key === "Enter" || key === " ")) act(cycleEdge);
  else return;
  event.preventDefault();
}

/** @param {string} digit The brush of that name, or else the one in that place. */
function brushFor(digit) {
  const named = [...legend].find(([, { label }]) => label === digit);
  return named ? named[0] : offered()["1234567890".indexOf(digit)];
}

/** @param {(table: Table) => Promise<void>} onDone */
async function finish(onDone) {
  const unset = draft.tiles.flat().findIndex((brush) => !legend.has(brush));
  if (unset >= 0) {
    choose(unset);
    throw new Error(`Tile ${Math.floor(unset / sides()) + 1} has an edge that is not set.`);
  }
  const scene = await sceneOf(problemOf(draft));
  /** @param {Scene} scene */
  const frame = ({ cells, tiles, may_turn }) => JSON.stringify([cells, tiles.length, may_turn]);
  const layout = original && frame(original.scene) === frame(scene) && original.layout;
  await onDone({ scene, layout: layout || scene.as_listed });
  if (original) remember(storageKey(), null);
  dialog.close();
}
