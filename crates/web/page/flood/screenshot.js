// The screenshot that a board was read from, shown beside it and cut down to the board.

/** @import { Screenshot } from "./types.js" */

import { find } from "../dom.js";

/** Enough for any screen that it is shown on, in pixels. */
const MOST_WIDTH = 1200;

const canvas = find("flood-screenshot", HTMLCanvasElement);

/**
 * @param {Blob} file
 * @param {Screenshot} screenshot
 */
export async function drawScreenshot(file, { area: [left, top, right, bottom] }) {
  const picture = await createImageBitmap(file);
  const [x, y] = [left * picture.width, top * picture.height];
  const [width, height] = [(right - left) * picture.width, (bottom - top) * picture.height];
  canvas.width = Math.min(width, MOST_WIDTH);
  canvas.height = (canvas.width * height) / width;
  canvas
    .getContext("2d")
    ?.drawImage(picture, x, y, width, height, 0, 0, canvas.width, canvas.height);
  picture.close();
}
