// All that surrounds the board: scores, the verdict, the colours and the lines of moves.

/** @import { Verdict } from "../dom.js" */
/** @import { Move, State } from "./types.js" */

import { button, element, html, input, plural, refill, svg, tint } from "../dom.js";
import { showScore, showVerdict, swapButtons } from "../dom.js";
import { SYMBOLS } from "../symbols.js";
import { movesOf } from "./line.js";
import { isSlip, judge, losingMove, spellFinish, spellLimit } from "./verdict.js";

/**
 * Shows what changes as the solver learns more.
 * @param {State} state
 */
export function showFindings(state) {
  const { level, line, par, editing, position, hint } = state;
  const finishes = par.finishes();
  const played = finishes.length - 1;
  showScore("flood-moves", played);
  showScore("flood-par", spellFinish(finishes[0]));
  showScore("flood-finish", spellFinish(finishes[played]));
  const game = { won: position.won, searching: par.searching, limit: level.limit };
  showVerdict("flood-verdict", advice(state) ?? judge(finishes, game));
  const sharing = !editing && position.won && state.day !== undefined;
  button("flood-share").hidden = !sharing;
  button("flood-back").hidden = editing || sharing || !!hint || !losingMove(finishes, level.limit);
  button("flood-certificate").disabled = finishes[0].low !== finishes[0].high;

  element("flood-line")
    .querySelectorAll("button")
    .forEach((chip, before) => {
      const slip = before < line.played && isSlip(finishes, before + 1);
      const name = level.names[line.own[before].colour];
      chip.classList.toggle("slip", slip);
      chip.ariaLabel = chip.title = `Move ${before + 1}: ${name}${slip ? ", a slip" : ""}`;
    });

  const facts = [
    state.day && `Board of ${state.day}`,
    `${level.rows} × ${level.cols}`,
    plural(level.names.length, "colour"),
    level.finish !== null && `end in ${spellColour(level.names[level.finish])}`,
    level.wrap && "edges wrap",
    level.diagonal && "corners touch",
    level.free && "choose a colour, then any region",
    level.limit !== null && spellLimit(finishes[played], level.limit),
    state.doubted && "may be misread",
  ];
  element("flood-caption").textContent = facts.filter(Boolean).join(" · ");
}

/** @param {string} name */
const spellColour = (name) => (name.length > 2 ? name : `colour ${name}`);

/**
 * @param {State} state
 * @returns {Verdict | undefined}
 */
function advice({ level, par, editing, hint }) {
  if (editing) return { text: "Choose a colour, then paint cells with it." };
  if (!hint) return undefined;
  const finishes = par.finishes();
  const [{ low }, { move, finish }] = [finishes[finishes.length - 1], hint];
  const place = move.at ? ` at row ${move.at[0] + 1}, column ${move.at[1] + 1}` : "";
  const over = level.limit !== null && finish > level.limit ? ", past your limit" : "";
  const advised = `${low === finish ? "Play" : "Try"} ${spellColour(level.names[move.colour])}`;
  return { text: `${advised}${place}, to finish in ${finish}${over}.` };
}

/**
 * Shows what changes only when the player acts.
 * @param {State} state
 */
export function showControls(state) {
  const { level, position, line, editing, playing, screenshot } = state;
  const played = movesOf(line).length;
  const goesOn = !editing && !position.won;
  const enabled = {
    restart: !editing && played > 0,
    undo: editing ? state.undos.length > 0 : played > 0,
    redo: editing ? state.redos.length > 0 : line.played < line.own.length && !line.detour.length,
    hint: goesOn,
    step: goesOn,
    play: goesOn,
  };
  for (const [name, can] of Object.entries(enabled)) button(`flood-${name}`).disabled = !can;
  if (playing) swapButtons("flood-pause", "flood-play");
  else swapButtons("flood-play", "flood-pause");
  button("flood-edit").ariaPressed = String(editing);
  button("flood-add").hidden = !editing;
  element("flood-board").classList.toggle("won", position.won);
  element("flood-screenshot").hidden = !screenshot || (!editing && played > 0);
  input("flood-left").value = level.limit === null ? "" : `${Math.max(0, level.limit - played)}`;

  showColours(state);
  showChips("flood-line", state, line.own, 0).forEach((chip, before) =>
    chip.classList.toggle("ahead", before >= line.played),
  );
  showChips("flood-detour", state, line.detour, line.played);
  element("flood-detour-part").hidden = line.detour.length === 0;
}

/** @param {State} state */
function showColours(state) {
  const { level, position, editing, hint } = state;
  const choosing = editing || level.free;
  const own = position.cells[level.start[0] * level.cols + level.start[1]];
  refill("flood-colours", level.names.length).forEach((swatch, colour) => {
    const key = keyFor(level.names, colour);
    const isFinish = colour === level.finish;
    paint(swatch, state, colour, key || level.names[colour].slice(0, 3));
    swatch.classList.toggle("hinted", colour === hint?.move.colour);
    swatch.classList.toggle("finish", isFinish);
    swatch.ariaKeyShortcuts = key;
    swatch.ariaLabel =
      swatch.title = `Colour ${level.names[colour]}${isFinish ? ", the finish" : ""}`;
    swatch.ariaPressed = choosing ? String(colour === state.brush) : null;
    // Not `disabled`, which would take the keyboard's focus away after every move.
    swatch.ariaDisabled = String(!choosing && (position.won || colour === own));
  });
}

/**
 * @param {string} id
 * @param {State} state
 * @param {Move[]} moves
 * @param {number} earlier How many moves come before these.
 */
function showChips(id, state, moves, earlier) {
  const chips = refill(id, moves.length, () => html("li", {}, html("button")));
  chips.forEach((chip, place) => {
    const [number, { colour }] = [earlier + place + 1, moves[place]];
    paint(chip, state, colour, String(number));
    chip.ariaLabel = chip.title = `Move ${number}: ${state.level.names[colour]}`;
  });
  return chips;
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
 * @param {HTMLElement} target
 * @param {State} state
 * @param {number} colour
 * @param {string} text
 */
function paint(target, { position }, colour, text) {
  tint(target, position.palette[colour]);
  const mark =
    colour < SYMBOLS.length
      ? svg("path", { d: SYMBOLS[colour] })
      : svg("text", {}, String(colour + 1));
  const symbol = svg("svg", { class: "symbol", viewBox: "-12 -12 24 24" }, mark);
  target.replaceChildren(symbol, html("span", {}, text));
}
