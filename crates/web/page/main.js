// The frame: which game is showing, and where keys and addresses go.

import { act, complain, notify, onClick } from "./actions.js";
import { keepAddress, readAddress } from "./address.js";
import { ARROWS, button, element, find } from "./dom.js";
import * as edges from "./edges/game.js";
import * as flood from "./flood/game.js";
import { offerOpening } from "./opener.js";
import { offerSettings } from "./settings.js";

const GAMES = [flood, edges];

/** @typedef {typeof GAMES[number]} Game */

/** @type {Game} */
let current = flood;

/** @param {Game} game */
function switchTo(game) {
  current = game;
  document.title = `${button(`${game.NAME}-tab`).textContent} · tilewright`;
  notify();
  for (const other of GAMES) {
    const shown = other === game;
    if (!shown) other.leave();
    element(other.NAME).hidden = !shown;
    button(`${other.NAME}-tab`).ariaCurrent = String(shown);
    for (const part of document.querySelectorAll(`[data-game=${other.NAME}]`)) {
      part.toggleAttribute("hidden", !shown);
    }
  }
}

/** @param {ReturnType<typeof readAddress>} address */
async function follow({ game, fields }) {
  switchTo(GAMES.find(({ NAME }) => NAME === game) ?? flood);
  if (Object.keys(fields).length === 0) return current.resume();
  await current.load(fields).catch(async (error) => {
    await current.resume();
    complain(error);
  });
}

/**
 * @param {Blob} input
 * @param {URLSearchParams} rules
 */
async function open(input, rules) {
  const game = input.type.startsWith("image/") ? flood : current;
  const { notes, start } = await game.read(input, rules);
  keepAddress();
  switchTo(game);
  await start();
  scrollTo({ top: 0 });
  notify(...notes);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const typing = event.target instanceof HTMLSelectElement && event.key.length > 1;
  if (typing || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") notify();
  if (ARROWS[event.key] && !event.defaultPrevented) return takeToBoard(event);
  const key = shortcut(event);
  if (!key) return;
  const marked = document.querySelectorAll(`button[aria-keyshortcuts="${CSS.escape(key)}" i]`);
  const target = [...marked].find((candidate) => !candidate.closest("[hidden]"));
  if (target) {
    // Not click(), which a button ignores while an earlier key has yet to enable it.
    target.dispatchEvent(new Event("click"));
    event.preventDefault();
  }
}

/**
 * Arrows play on the board, wherever the focus was.
 * @param {KeyboardEvent} event
 */
function takeToBoard(event) {
  const board = document.getElementById(`${current.NAME}-board`);
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  board?.focus();
  board?.dispatchEvent(new KeyboardEvent("keydown", { key: event.key }));
}

/** @param {KeyboardEvent} event */
function shortcut({ key, ctrlKey, metaKey, shiftKey }) {
  if (!ctrlKey && !metaKey) return key;
  return { z: shiftKey ? "R" : "U", y: "R" }[key.toLowerCase()];
}

for (const game of GAMES) {
  onClick(`${game.NAME}-tab`, () => {
    if (game === current) return;
    keepAddress();
    switchTo(game);
    return game.resume();
  });
  onClick(`${game.NAME}-new`, () => {
    keepAddress();
    notify();
    scrollTo({ top: 0 });
    return game.deal();
  });
}
button("help").addEventListener("click", () => find("manual", HTMLDialogElement).showModal());
offerOpening(open);
offerSettings(flood.redraw);
addEventListener("keydown", press);
addEventListener("pagehide", () => current.leave());
addEventListener("pageshow", ({ persisted }) => persisted && act(current.resume));

function followAddress() {
  const address = readAddress();
  act(() => follow(address));
}
addEventListener("popstate", followAddress);
followAddress();
