// The board and the tray, in SVG. Each tile keeps its element, so that it glides to a new place.

/** @import { Cell, Edge, Layout, Point, Scene, Score, Side } from "./types.js" */

import { find, svg } from "../dom.js";
import { Geometry, TRAY_SCALE, spell } from "./geometry.js";
import { degreesTurned, inTray } from "./layout.js";
import { drawBadge, drawLabels, drawWedges, fontSizeOn, orient } from "./tile.js";

/** Past this many tiles text would be too small to read, and gliding too slow to enjoy. */
const MOST_DETAILED = 400;
/** Tiles are drawn a little small, to leave the seams open. */
const TILE_SCALE = 0.93;

export const surface = find("edges-board", SVGSVGElement);

export class Board {
  #tiles;
  /** Each tile's angle, past whole turns, so that it always turns the short way round. */
  #angles;
  #tray = svg("rect", { class: "tray" });
  #trayLabel = svg("text", { class: "tray-label" });
  #costs = svg("g", { class: "costs" });
  #cursor;
  #detailed;
  /** @type {{ tile: number, at: Point } | null} */
  #carried = null;

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.layout = scene.as_listed;
    this.geometry = new Geometry(scene);
    const { cells, corners } = this.geometry;
    this.#detailed = Math.max(cells.length, scene.tiles.length) <= MOST_DETAILED;
    this.#angles = scene.tiles.map(() => 0);
    this.#tiles = scene.tiles.map((edges, tile) => this.#drawTile(edges, tile));
    this.#cursor = svg("polygon", { class: "cursor", points: spell(corners) });
    const sockets = cells.map((cell) =>
      place(svg("polygon", { class: "socket", points: spell(corners) }), cell, TILE_SCALE),
    );
    const cuts = scene.cuts.flatMap((ends, cut) => ends.map((side) => this.#drawCut(side, cut)));
    surface.classList.toggle("plain", !this.#detailed);
    surface.style.fontSize = `${fontSizeOn(this.geometry)}px`;
    surface.replaceChildren(
      ...cuts,
      ...sockets,
      this.#tray,
      this.#trayLabel,
      ...this.#tiles,
      this.#cursor,
      this.#costs,
    );
    this.point(null);
  }

  /**
   * @param {Layout} layout
   * @param {Score} score
   */
  show(layout, score) {
    this.layout = layout;
    const spare = inTray(layout);
    this.#showTray(spare.length, score.left_off);
    this.#placeTiles();
    this.#costs.replaceChildren(...score.seams.map(([side, cost]) => this.#drawCost(side, cost)));
  }

  /** Every cell and every tile in the tray, with where it is drawn. */
  spots() {
    const { geometry, layout } = this;
    return [
      ...layout.board.map((tile, cell) => ({ tile, cell, at: geometry.cells[cell], scale: 1 })),
      ...inTray(layout).map((tile, slot) => ({
        tile,
        cell: null,
        at: geometry.inTray(slot),
        scale: TRAY_SCALE,
      })),
    ];
  }

  /** @param {{ at: Cell, scale: number } | null} spot The spot to outline, if any. */
  point(spot) {
    this.#cursor.style.display = spot ? "" : "none";
    if (spot) place(this.#cursor, spot.at, spot.scale);
  }

  /** @param {{ tile: number, at: Point } | null} carried The tile in the player's hand, if any. */
  carry(carried) {
    if (carried && carried.tile !== this.#carried?.tile) surface.append(this.#tiles[carried.tile]);
    if (this.#carried) this.#tiles[this.#carried.tile].classList.remove("carried");
    if (carried) this.#tiles[carried.tile].classList.add("carried");
    else surface.append(this.#cursor, this.#costs);
    this.#carried = carried;
    this.#placeTiles();
  }

  #placeTiles() {
    for (const { tile, cell, at, scale } of this.spots()) {
      if (tile === null) continue;
      const turn = at.angle - this.layout.turns[tile] * this.geometry.step - this.#angles[tile];
      const angle = (this.#angles[tile] += turn - 360 * Math.round(turn / 360));
      const hand = this.#carried?.tile === tile && this.#carried.at;
      place(this.#tiles[tile], { ...(hand || at), angle }, hand ? TILE_SCALE : scale * TILE_SCALE);
      if (this.#detailed) orient(this.#tiles[tile], angle, degreesTurned(this, tile, cell));
    }
  }

  /**
   * @param {number} tiles
   * @param {number} cost
   */
  #showTray(tiles, cost) {
    const { left, top, width, trayTop, margin, slot } = this.geometry;
    // While a tile is carried the drawing keeps its size, or the board would move under the hand.
    if (this.#carried) return;
    const height = this.geometry.trayHeight(tiles);
    const box = { x: left, y: trayTop, width, height, rx: slot / 6 };
    for (const [name, value] of Object.entries(box)) this.#tray.setAttribute(name, String(value));
    const note = cost > 0 ? `Tiles left off cost ${cost.toLocaleString("en")}` : "";
    this.#trayLabel.textContent = tiles === 0 ? "Drag a tile here to lift it off" : note;
    const size = Math.min(width / 25, slot / 2);
    const noteHeight = note ? 2 * size : 0;
    const y = trayTop + (tiles === 0 ? height / 2 : height + size * 1.2);
    Object.assign(this.#trayLabel.style, {
      fontSize: `${size}px`,
      translate: `${left + width / 2}px ${y}px`,
    });
    const view = [
      left - margin,
      top - margin,
      width + 2 * margin,
      trayTop + height + noteHeight - top + margin + 2,
    ];
    surface.setAttribute("viewBox", view.join(" "));
    surface.style.setProperty("--aspect", String(view[2] / view[3]));
  }

  /**
   * @param {Edge[]} edges
   * @param {number} tile
   */
  #drawTile(edges, tile) {
    const { geometry } = this;
    const group = svg("g", { class: "tile", "data-tile": tile }, ...drawWedges(edges, geometry));
    const pinned = this.scene.pinned.includes(tile);
    group.classList.toggle("pinned", pinned);
    if (this.#detailed) group.append(...drawLabels(edges, geometry));
    if (this.#detailed || pinned) group.append(drawBadge(tile, geometry));
    return group;
  }

  /**
   * @param {Side} side
   * @param {number} cost
   */
  #drawCost(side, cost) {
    const { x, y } = this.geometry.middleOf(side);
    const text = this.scene.matching ? "×" : cost.toLocaleString("en", { notation: "compact" });
    const height = 3 + 0.26 * this.geometry.apothem;
    const width = height * Math.max(1, 0.4 + 0.42 * text.length);
    const badge = svg("rect", {
      x: x - width / 2,
      y: y - height / 2,
      width,
      height,
      rx: height / 2,
    });
    return this.#detailed ? svg("g", {}, badge, svg("text", { x, y }, text)) : badge;
  }

  /**
   * Both ends of a cut seam get the same letters, beside where its cost would be.
   * @param {Side} side
   * @param {number} cut
   */
  #drawCut(side, cut) {
    const { x, y } = this.geometry.besideSide(side);
    return svg("text", { class: "cut", x, y }, letters(cut));
  }
}

/** @type {(index: number) => string} A to Z, then AA, AB and so on. */
const letters = (index) =>
  index < 0 ? "" : letters(Math.floor(index / 26) - 1) + String.fromCharCode(65 + (index % 26));

/**
 * @template {SVGElement} T
 * @param {T} shape
 * @param {Cell} cell
 * @param {number} scale
 */
function place(shape, { x, y, angle }, scale) {
  shape.style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${scale})`;
  return shape;
}
