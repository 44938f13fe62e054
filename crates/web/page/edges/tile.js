// One tile in SVG: a wedge and a label for each edge, and its number in the middle.

/** @import { Polygon } from "./geometry.js" */
/** @import { Edge } from "./types.js" */

import { svg } from "../dom.js";
import { SIDE, spell, towards } from "./geometry.js";

/** A label up to this long stands upright. A longer one runs along its side, where there is room. */
const SHORT = 3;
/** How far labels are from the tile's middle, as parts of the way to its side. */
const REACH = { short: 0.64, alone: 0.7, picture: 0.79, half: 0.53 };
const BADGE_REACH = 0.35;
/** About the width of a letter, as a part of its height. */
const LETTER = 0.54;
/** A label is squeezed so much before it loses its middle: "butterfly up" differs at its end. */
const MOST_SQUEEZED = 1.4;

/** @param {Polygon} polygon */
export const fontSizeOn = ({ apothem }) => 4 + 0.28 * apothem;

/**
 * @param {Edge[]} edges
 * @param {Polygon} polygon
 */
export function drawWedges(edges, { corners }) {
  return edges.map(({ fill }, side) => {
    const points = [{ x: 0, y: 0 }, corners[side], corners[(side + 1) % edges.length]];
    return svg("polygon", { points: spell(points), fill, "data-side": side });
  });
}

/**
 * @param {Edge[]} edges
 * @param {Polygon} polygon
 */
export function drawLabels(edges, polygon) {
  return edges.flatMap(({ label, ink }, side) => {
    /** @type {(text: string, reach: number) => SVGTextElement} */
    const line = (text, reach) => {
      const shape = svg("text", { fill: ink, class: "label" }, text);
      const { x, y } = towards(side * polygon.step, reach * polygon.apothem);
      shape.style.translate = `${x}px ${y}px`;
      if (label.length > SHORT) layAlong(shape, side * polygon.step, reach * SIDE, polygon);
      else if (label.length === SHORT) shape.style.fontSize = "0.8em";
      return shape;
    };
    if (label.length <= SHORT) return line(label, REACH.short);
    const [, picture, half] = label.match(/^(.+)[/ ](.+)$/) ?? [];
    return half ? [line(picture, REACH.picture), line(half, REACH.half)] : line(label, REACH.alone);
  });
}

/**
 * @param {SVGTextElement} shape
 * @param {number} facing The angle of its side.
 * @param {number} width That of the wedge, there.
 * @param {Polygon} polygon
 */
function layAlong(shape, facing, width, polygon) {
  const size = Math.min(0.72 * fontSizeOn(polygon), SIDE / 6);
  const [text, room] = [shape.textContent ?? "", width - size / 2];
  const fitting = room / (LETTER * size);
  const ends = Math.floor((fitting * MOST_SQUEEZED) / 2);
  if (text.length > 2 * ends + 1) shape.textContent = `${text.slice(0, ends)}…${text.slice(-ends)}`;
  if (text.length > fitting) shape.setAttribute("textLength", String(room));
  shape.setAttribute("lengthAdjust", "spacingAndGlyphs");
  shape.dataset.facing = String(facing);
  shape.style.fontSize = `${size}px`;
}

/**
 * @param {number} tile
 * @param {Polygon} polygon
 */
export const drawBadge = (tile, { apothem }) =>
  svg(
    "g",
    { class: "badge" },
    svg("circle", { r: BADGE_REACH * apothem }),
    svg("text", { class: "number" }, String(tile + 1)),
    svg("text", { class: "turn" }),
  );

/**
 * Keeps a tile's text the right way up.
 * @param {SVGElement} group
 * @param {number} angle How far the tile is turned in the drawing.
 * @param {number} turned How far the player must turn it, clockwise.
 */
export function orient(group, angle, turned) {
  group.style.setProperty("--upright", `${-angle}deg`);
  for (const text of group.querySelectorAll("text")) {
    if (text.matches(".turn")) text.textContent = turned ? `${turned}°` : "";
    if (text.dataset.facing === undefined) continue;
    const facing = Number(text.dataset.facing);
    const upsideDown = towards(angle + facing, 1).y > 0.01;
    text.style.rotate = `${facing + (upsideDown ? 180 : 0)}deg`;
  }
}
