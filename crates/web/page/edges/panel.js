// All that surrounds the board: the scores, the verdict and the buttons.

/** @import { Verdict } from "../dom.js" */
/** @import { State } from "./game.js" */
/** @import { Score } from "./types.js" */

import { button, element, plural, showScore, showVerdict, swapButtons } from "../dom.js";

/**
 * @param {State} state
 * @param {Score} score That of the layout on show, which may be a preview.
 */
export function showPanel(state, score) {
  const { scene, best, bound, undos, redos, solving } = state;
  showScore("edges-cost", score.cost ?? undefined);
  showScore("edges-best", best);
  showScore("edges-bound", bound);
  showVerdict("edges-verdict", judge(state, score));
  element("edges-caption").textContent = scene.caption;
  button("edges-undo").disabled = undos.length === 0;
  button("edges-redo").disabled = redos.length === 0;
  if (solving) swapButtons("edges-stop", "edges-solve");
  else swapButtons("edges-solve", "edges-stop");
}

/**
 * @param {State} state
 * @param {Score} score
 * @returns {Verdict}
 */
function judge({ scene, layout, best, bound, reason, solving, undos }, { cost }) {
  const why = reason ? ` No perfect layout exists: ${reason}.` : "";
  if (solving) return { text: "Looking for a cheaper layout…", tone: "busy" };
  if (cost === null) {
    const empty = layout.board.filter((tile) => tile === null).length;
    return { text: empty > 0 ? `${plural(empty, "cell")} to fill.` : "A cell would be empty." };
  }
  if (cost === 0) return { text: "Perfect: every edge matches!", tone: "good" };
  if (cost === bound) return { text: `Optimal: no layout costs less.${why}`, tone: "good" };
  if (undos.length === 0 || best === undefined) {
    return { text: `Drag tiles to swap them.${scene.may_turn ? " Click one to turn it." : ""}` };
  }
  const gap = Math.abs(cost - best).toLocaleString("en");
  if (cost < best) return { text: `You have beaten the solver by ${gap}!`, tone: "good" };
  if (cost === best) return { text: `The best found, but not proven optimal.${why}` };
  return { text: `${gap} above ${best === bound ? "the optimum" : "the solver's best"}.` };
}
