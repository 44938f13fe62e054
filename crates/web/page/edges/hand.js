// The player's hand: pointer and keyboard, turned into wishes to move or to turn a tile.

/** @import { Board } from "./board.js" */
/** @import { Point, Target } from "./types.js" */

import { act } from "../actions.js";
import { ARROWS, element } from "../dom.js";
import { surface } from "./board.js";
import { distance } from "./geometry.js";

/** A press that travels fewer pixels than this is a click. */
const CLICK_SLACK = 6;

/**
 * @typedef {object} Wishes
 * @property {() => Board} board
 * @property {(tile: number) => boolean} take Stops the solver, and says if the tile may move.
 * @property {(tile: number, target: Target | null) => Promise<void>} preview Null ends it.
 * @property {(tile: number, target: Target) => Promise<void>} move
 * @property {(tile: number) => Promise<void>} turn
 */

/** @param {Wishes} game */
export function followPointer(game) {
  /** @type {{ tile: number, pointer: number, from: Point, over?: Target } | null} */
  let press = null;

  surface.addEventListener("pointerdown", (event) => {
    const shape = event.target instanceof Element && event.target.closest(".tile");
    if (!shape || press || event.button !== 0) return;
    const tile = Number(shape.getAttribute("data-tile"));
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
}

/** @param {Wishes} game */
export function followKeys(game) {
  /** @type {{ board?: Board, spot: number, held: number | null }} */
  let hand = { spot: 0, held: null };

  /** @param {string} key */
  async function obey(key) {
    const board = game.board();
    const spots = board.spots();
    if (hand.board !== board || hand.spot >= spots.length) hand = { board, spot: 0, held: null };
    const { tile: under, cell } = spots[hand.spot];
    const [arrow, held, tile] = [ARROWS[key], hand.held, hand.held ?? under];
    if (arrow) {
      hand.spot = nextSpot(
        spots.map(({ at }) => at),
        hand.spot,
        arrow,
      );
    } else if (key === "Escape") {
      hand.held = null;
    } else if (tile !== null && game.take(tile)) {
      const picks = key === "Enter" || key === " ";
      if (key.toLowerCase() === "t") await game.turn(tile);
      else if (picks && held === null) hand.held = tile;
      else {
        hand.held = null;
        board.carry(null);
        await game.move(tile, picks ? (cell ?? "tray") : "tray");
      }
    }
    showHand(board);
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
    const ours = ARROWS[event.key] || /^(Enter| |t|T|Delete|Backspace|Escape)$/.test(event.key);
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
 * The nearest spot in an arrow's direction, where straying from that counts double.
 * @param {Point[]} spots
 * @param {number} from
 * @param {[number, number]} arrow
 */
function nextSpot(spots, from, [right, down]) {
  const lengths = spots.map(({ x, y }) => {
    const [dx, dy] = [x - spots[from].x, y - spots[from].y];
    const [ahead, aside] = [dx * right + dy * down, Math.abs(dx * down - dy * right)];
    return ahead > 1 && ahead > aside * 0.6 ? ahead + 2 * aside : Infinity;
  });
  const shortest = Math.min(...lengths);
  return shortest < Infinity ? lengths.indexOf(shortest) : from;
}

/**
 * @param {Board} board
 * @param {{ tile: number | null, cell: number | null }} spot
 */
function describe({ scene, layout }, { tile, cell }) {
  const where = cell === null ? "Tray" : `Cell ${cell + 1}`;
  if (tile === null) return `${where}: empty`;
  const labels = scene.tiles[tile].map(({ label }) => label);
  const shown = [...labels.slice(layout.turns[tile]), ...labels.slice(0, layout.turns[tile])];
  return `${where}: tile ${tile + 1}, showing ${shown.join(", ")}`;
}
