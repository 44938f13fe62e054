// The frame: which game is showing, and where addresses and files go.

/** @import { Note } from "./notes.js" */

import { act, onClick } from "./actions.js";
import { lastFields, readAddress } from "./address.js";
import { button, element, find, showPartsOf } from "./dom.js";
import * as edges from "./edges/game.js";
import * as flood from "./flood/game.js";
import { firstHash, keepAddress } from "./history.js";
import { offerKeys } from "./keys.js";
import { spell } from "./notes.js";
import { complain, showNotes } from "./notice.js";
import { offerOpening } from "./opener.js";
import { offerSettings } from "./settings.js";
import { ask } from "./solver.js";
import { recall, remember } from "./storage.js";

const GAMES = [flood, edges];

/** @typedef {typeof GAMES[number]} Game */

/** @type {Game} */
let current = flood;

/** @param {string | null} name */
const gameNamed = (name) => GAMES.find(({ NAME }) => NAME === name);

/** @param {Game} game */
function switchTo(game) {
  current = game;
  remember("game", game.NAME);
  document.title = `${button(`${game.NAME}-tab`).textContent} · tilewright`;
  for (const other of GAMES) {
    if (other !== game) other.leave();
    element(other.NAME).hidden = other !== game;
    button(`${other.NAME}-tab`).ariaCurrent = String(other === game);
  }
  showPartsOf(document.body, game.NAME);
  showNotes([]);
  element(`${game.NAME}-notice`).append(element("notice"));
}

/** Shows the current game as the player left it, on this visit or the last. */
async function resume() {
  if (current.hasBegun()) return current.resume();
  const fields = lastFields(current.NAME);
  return Object.keys(fields).length > 0 ? current.load(fields).catch(current.deal) : current.deal();
}

/** @param {string} hash */
async function follow(hash) {
  const { game, fields } = readAddress(hash);
  switchTo(gameNamed(game) ?? gameNamed(recall("game")) ?? flood);
  if (Object.keys(fields).length === 0) return resume();
  await current.load(fields).catch(async (error) => {
    await resume();
    complain(error);
  });
}

/** @type {import("./opener.js").Door} */
const door = {
  async gameOf(file) {
    /** @type {{ game: string | null }} */
    const { game } = await ask("identify", file);
    return game ?? current.NAME;
  },
  async open(name, file, rules) {
    const game = gameNamed(name) ?? current;
    /** @type {{ game: any, remarks: Note[] }} */
    const reading = await ask(`${name}/read?${rules}`, file);
    keepAddress();
    switchTo(game);
    await game.open(reading, file);
    scrollTo({ top: 0 });
    showNotes(reading.remarks.map(spell));
  },
  visit(hash) {
    keepAddress();
    return follow(hash);
  },
};

/**
 * @param {string} id
 * @param {() => unknown} start
 */
function onNewGame(id, start) {
  onClick(id, () => {
    keepAddress();
    showNotes([]);
    scrollTo({ top: 0 });
    return start();
  });
}

for (const game of GAMES) {
  onNewGame(`${game.NAME}-new`, game.deal);
  onClick(`${game.NAME}-tab`, () => {
    if (game === current) return;
    keepAddress();
    switchTo(game);
    return resume();
  });
}
onNewGame("flood-today", flood.dealToday);
button("help").addEventListener("click", () => find("manual", HTMLDialogElement).showModal());
offerOpening(door);
offerSettings(flood.redraw);
offerKeys();
addEventListener("pagehide", () => current.leave());
addEventListener("pageshow", ({ persisted }) => persisted && act(resume));

/** @param {string} hash */
const visit = (hash) => act(() => follow(hash));
addEventListener("popstate", () => visit(location.hash));
visit(firstHash());
