// The player's hand: pointer and keyboard, turned into wishes to move, turn or pin a tile.

/** @import { Board } from "./board.js" */
/** @import { Point, Target } from "./types.js" */

import { act } from "../actions.js";
import { ARROWS, element } from "../dom.js";
import { surface } from "./board.js";
import { distance } from "./geometry.js";
import { describe } from "./layout.js";

/** A press that travels fewer pixels than this is a click. */
const CLICK_SLACK = 6;

/**
 * @typedef {object} Wishes
 * @property {() => Board} board
 * @property {() => boolean} pinning Whether choosing a tile pins or frees it.
 * @property {(tile: number) => boolean} take Stops the solver, and says if the tile may move.
 * @property {(tile: number, target: Target | null) => Promise<void>} preview Null ends it.
 * @property {(tile: number, target: Target) => Promise<void>} move
 * @property {(tile: number) => Promise<void>} turn
 * @property {(tile: number) => Promise<void>} pin Or frees it.
 */

/** @param {Wishes} game */
export function followPointer(game) {
  /** @type {{ tile: number, pointer: number, from: Point, over?: Target } | null} */
  let press = null;

  surface.addEventListener("pointerdown", (event) => {
    const tile = tileUnder(event);
    if (tile === null || press || event.button !== 0) return;
    if (game.pinning()) return void act(() => game.pin(tile));
    if (!game.take(tile)) return;
    press = { tile, pointer: event.pointerId, from: { x: event.x, y: event.y } };
    surface.setPointerCapture(event.pointerId);
  });

  surface.addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId) return;
    if (press.over === undefined && distance(press.from, event) < CLICK_SLACK) return;
    const at = new DOMPoint(event.x, event.y).matrixTransform(surface.getScreenCTM()?.inverse());
    const [{ tile }, target] = [press, game.board().geometry.targetAt(at)];
    game.board().carry({ tile, at: { x: at.x, y: at.y } });
    // A preview that the hand has already left is not worth a request.
    if (target !== press.over) act(() => press?.over === target && game.preview(tile, target));
    press.over = target;
  });

  /** @param {PointerEvent} event */
  function release({ pointerId, type }) {
    if (press?.pointer !== pointerId) return;
    const { tile, over } = press;
    press = null;
    act(() => {
      game.board().carry(null);
      if (type === "pointercancel") return game.preview(tile, null);
      return over === undefined ? game.turn(tile) : game.move(tile, over);
    });
  }
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);

  // The other button, or on some phones a long press.
  surface.addEventListener("contextmenu", (event) => {
    const tile = press?.tile ?? tileUnder(event);
    if (tile === null) return;
    event.preventDefault();
    if (game.pinning() || press?.over !== undefined) return;
    press = null;
    act(() => game.pin(tile));
  });
}

/** @param {Event} event */
function tileUnder({ target }) {
  const shape = target instanceof Element && target.closest(".tile");
  return shape ? Number(shape.getAttribute("data-tile")) : null;
}

/** @param {Wishes} game */
export function followKeys(game) {
  /** @type {{ board?: Board, spot: number, held: number | null }} */
  let hand = { spot: 0, held: null };

  /** @param {string} key */
  async function obey(key) {
    const board = game.board();
    const spots = board.spots();
    if (hand.board !== board || hand.spot >= spots.length) {
      hand = { board, spot: Math.min(hand.spot, spots.length - 1), held: null };
    }
    const picks = key === "Enter" || key === " ";
    const { tile: under, cell } = spots[hand.spot];
    const [arrow, held, tile] = [ARROWS[key], hand.held, hand.held ?? under];
    if (arrow) {
      hand.spot = nextSpot(board, hand.spot, arrow);
    } else if (key === "Escape") {
      hand.held = null;
    } else if (key.toLowerCase() === "p" || (picks && game.pinning())) {
      hand.held = null;
      if (under !== null) await game.pin(under);
    } else if (tile !== null && game.take(tile)) {
      if (key.toLowerCase() === "t") await game.turn(tile);
      else if (picks && held === null) hand.held = tile;
      else {
        hand.held = null;
        board.carry(null);
        await game.move(tile, picks ? (cell ?? "tray") : "tray");
      }
    }
    showHand((hand.board = game.board()));
  }

  /** @param {Board} board */
  function showHand(board) {
    const spots = board.spots();
    const spot = spots[(hand.spot = Math.min(hand.spot, spots.length - 1))];
    const lift = board.geometry.apothem / 3;
    board.point(spot);
    board.carry(
      hand.held === null
        ? null
        : { tile: hand.held, at: { x: spot.at.x + lift, y: spot.at.y - lift } },
    );
    element("edges-cell").textContent = describe(board, spot);
  }

  surface.addEventListener("keydown", (event) => {
    const ours = ARROWS[event.key] || /^(Enter| |t|T|p|P|Delete|Backspace|Escape)$/.test(event.key);
    if (!ours || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act(() => obey(event.key));
  });

  function letGo() {
    if (hand.held !== null) hand.board?.carry(null);
    hand.held = null;
    hand.board?.point(null);
  }
  surface.addEventListener("blur", letGo);
  surface.addEventListener("pointerdown", letGo);
}

/**
 * Left and right go through the spots in reading order, and so reach all, whatever the shape. Up and
 * down go to the nearest in another row.
 * @param {Board} board
 * @param {number} from
 * @param {[number, number]} arrow
 */
function nextSpot(board, from, [right, down]) {
  const spots = board.spots().map(({ at }) => at);
  if (right) return Math.max(0, Math.min(from + right, spots.length - 1));
  // The middles of the triangles in one row are an apothem apart.
  const isBeyond = (/** @type {Point} */ { y }) =>
    (y - spots[from].y) * down > 1.1 * board.geometry.apothem;
  const lengths = spots.map((spot) => (isBeyond(spot) ? distance(spot, spots[from]) : Infinity));
  const shortest = Math.min(...lengths);
  return shortest < Infinity ? lengths.indexOf(shortest) : from;
}
