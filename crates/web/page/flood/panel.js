// All that surrounds the board: scores, the verdict, the colours and the line of moves.

/** @import { Verdict } from "../dom.js" */
/** @import { State } from "./game.js" */

import { button, element, html, plural, showScore, showVerdict, svg, swapButtons } from "../dom.js";
import { SYMBOLS } from "../symbols.js";
import { isSlip, judge, judgeLimit, losingMove, spellFinish } from "./verdict.js";

/**
 * Shows what changes as the solver learns more.
 * @param {State} state
 */
export function showFindings(state) {
  const { level, played, par, editing } = state;
  const finishes = par.finishes();
  showScore("flood-moves", played);
  showScore("flood-par", spellFinish(finishes[0]));
  showScore("flood-finish", spellFinish(finishes[played]));
  showVerdict(
    "flood-verdict",
    advice(state) ?? judge(finishes, { won: state.position.won, searching: par.searching }),
  );
  button("flood-back").hidden = editing || state.hinting || !losingMove(finishes);

  const hint = state.hinting ? par.solution?.[0]?.colour : undefined;
  [...element("flood-colours").children].forEach((swatch, colour) => {
    swatch.classList.toggle("hinted", colour === hint);
  });
  element("flood-line")
    .querySelectorAll("button")
    .forEach((chip, before) => {
      const slip = before < played && isSlip(finishes, before + 1);
      const name = level.names[state.line[before].colour];
      chip.classList.toggle("slip", slip);
      chip.ariaLabel = chip.title = `Move ${before + 1}: ${name}${slip ? ", a slip" : ""}`;
    });

  const facts = [
    `${level.rows} × ${level.cols}`,
    plural(level.names.length, "colour"),
    level.wrap && "edges wrap",
    level.diagonal && "corners touch",
    level.free && "choose a colour, then any region",
    level.limit !== null && judgeLimit(finishes[played], level.limit),
  ];
  element("flood-caption").textContent = facts.filter(Boolean).join(" · ");
}

/**
 * @param {State} state
 * @returns {Verdict | undefined}
 */
function advice({ level, played, par, editing, hinting }) {
  if (editing) return { text: "Choose a colour, then paint cells with it." };
  const solution = hinting ? par.solution : undefined;
  if (!solution?.length) return undefined;
  const [{ colour, at }] = solution;
  const name = level.names[colour];
  const place = at ? ` at row ${at[0] + 1}, column ${at[1] + 1}` : "";
  const verb = par.finishes()[played].low === played + solution.length ? "Play" : "Try";
  const move = `${name.length > 2 ? name : `colour ${name}`}${place}`;
  return { text: `${verb} ${move}, to finish in ${played + solution.length}.` };
}

/**
 * Shows what changes only when the player acts.
 * @param {State} state
 */
export function showControls(state) {
  const { level, position, line, played, editing, playing } = state;
  const enabled = {
    restart: played > 0,
    undo: played > 0,
    redo: played < line.length,
    hint: !position.won,
    step: !position.won,
    play: !position.won,
  };
  for (const [name, can] of Object.entries(enabled))
    button(`flood-${name}`).disabled = editing || !can;
  if (playing) swapButtons("flood-pause", "flood-play");
  else swapButtons("flood-play", "flood-pause");
  button("flood-edit").ariaPressed = String(editing);
  button("flood-add").hidden = !editing;
  element("flood-board").classList.toggle("won", position.won);

  const choosing = editing || level.free;
  const own = position.cells[level.start[0] * level.cols + level.start[1]];
  refill("flood-colours", level.names.length, () => html("button")).forEach((swatch, colour) => {
    const key = keyFor(level.names, colour);
    paint(swatch, state, colour);
    swatch.append(html("span", {}, key || level.names[colour].slice(0, 3)));
    swatch.ariaKeyShortcuts = key;
    swatch.ariaLabel = swatch.title = `Colour ${level.names[colour]}`;
    swatch.ariaPressed = choosing ? String(colour === state.brush) : null;
    // Not `disabled`, which would take the keyboard's focus away after every move.
    swatch.ariaDisabled = String(!choosing && (position.won || colour === own));
  });
  refill("flood-line", line.length, () => html("li", {}, html("button"))).forEach(
    (chip, before) => {
      paint(chip, state, line[before].colour);
      chip.append(html("span", {}, String(before + 1)));
      chip.classList.toggle("ahead", before >= played);
    },
  );
}

/**
 * A colour's key is its name where all names are digits, and otherwise its place.
 * @param {string[]} names
 * @param {number} colour
 */
function keyFor(names, colour) {
  return names.every((name) => /^\d$/.test(name)) ? names[colour] : ("1234567890"[colour] ?? "");
}

/**
 * Gives a list this many buttons, each with its place as its value. Those that are there stay, so
 * that they keep the focus.
 * @param {string} id
 * @param {number} count
 * @param {() => HTMLElement} makeItem
 */
function refill(id, count, makeItem) {
  const list = element(id);
  while (list.children.length > count) list.lastElementChild?.remove();
  while (list.children.length < count) list.append(makeItem());
  const buttons = [...list.querySelectorAll("button")];
  buttons.forEach((item, place) => (item.value = String(place)));
  return buttons;
}

/**
 * @param {HTMLElement} target
 * @param {State} state
 * @param {number} colour
 */
function paint(target, { position }, colour) {
  target.style.setProperty("--fill", position.palette[colour].fill);
  target.style.setProperty("--on-fill", position.palette[colour].ink);
  const mark =
    colour < SYMBOLS.length
      ? svg("path", { d: SYMBOLS[colour] })
      : svg("text", {}, String(colour + 1));
  target.replaceChildren(svg("svg", { class: "symbol", viewBox: "-12 -12 24 24" }, mark));
}
