// All that surrounds the board: the scores, the verdict, the buttons and the list for laying.

/** @import { Verdict } from "../dom.js" */
/** @import { Solutions, State } from "./types.js" */

import {
  button,
  element,
  find,
  html,
  plural,
  showScore,
  showVerdict,
  swapButtons,
} from "../dom.js";
import { describe, placeAmong } from "./layout.js";

/** @param {State} state Its layout and score may be a preview. */
export function showPanel(state) {
  const { scene, layout, score, findings, undos, redos, solving, pinning, doubted } = state;
  showScore("edges-cost", score.cost ?? undefined);
  showScore("edges-best", findings.best?.cost);
  showScore("edges-bound", findings.bound);
  showVerdict("edges-verdict", judge(state));
  element("edges-reason").textContent =
    findings.reason && `No layout is perfect: ${findings.reason}.`;
  element("edges-caption").textContent = scene.caption + (doubted ? " · may be misread" : "");
  button("edges-undo").disabled = undos.length === 0;
  button("edges-redo").disabled = redos.length === 0;
  button("edges-pin").ariaPressed = String(pinning);
  button("edges-certificate").disabled = !findings.proven;
  if (solving) swapButtons("edges-stop", "edges-solve");
  else swapButtons("edges-solve", "edges-stop");
  showSolutions(state);

  const cells = find("edges-laying", HTMLDetailsElement).open ? layout.board : [];
  const steps = cells.map((tile, cell) => html("li", {}, describe(state, { tile, cell })));
  element("edges-steps").replaceChildren(...steps);
}

/** @param {State} state */
function showSolutions({ layout, findings: { solutions, counting } }) {
  element("edges-solutions").hidden = !solutions && !counting;
  const layouts = solutions?.layouts ?? [];
  const place = placeAmong(layouts, layout);
  for (const id of ["edges-previous", "edges-next"]) {
    button(id).disabled = layouts.length <= (place === undefined ? 0 : 1);
  }
  element("edges-count").textContent = !solutions
    ? "Counting the solutions…"
    : place === undefined
      ? spellCount(solutions)
      : `Solution ${place + 1} of ${spellCount(solutions).replace(/ solutions?$/, "")}`;
}

/** @param {Solutions} solutions Of a puzzle that is known to have one. */
const spellCount = ({ distinct, complete }) =>
  `${complete ? "" : "at least "}${plural(Math.max(1, distinct), "solution")}`;

/** @param {Solutions} solutions */
const spellRivals = (solutions) =>
  solutions.complete && solutions.distinct === 1
    ? "This is the only solution"
    : `The puzzle has ${spellCount(solutions)}`;

/**
 * @param {State} state
 * @returns {Verdict}
 */
function judge(state) {
  const { scene, layout, findings, solving, pinning, undos } = state;
  const [{ cost }, best, { bound = 0, solutions }] = [state.score, findings.best?.cost, findings];
  const pins = scene.pinned.length > 0 ? " with these pins" : "";
  if (pinning) return { text: "Choose tiles to pin or to free. Solve leaves pinned ones alone." };
  if (scene.matching && bound > 0) return judgeUnsolvable(state, pins);
  if (solving) return { text: "Looking for a cheaper layout…", tone: "busy" };
  if (cost === null) {
    const empty = layout.board.filter((tile) => tile === null).length;
    return { text: empty > 0 ? `${plural(empty, "cell")} to fill.` : "A cell would be empty." };
  }
  if (cost === 0) {
    const count = solutions ? ` ${spellRivals(solutions)}${pins}.` : "";
    return { text: `Perfect: every edge matches!${count}`, tone: "good" };
  }
  if (cost === bound) return { text: `Optimal: no layout costs less${pins}.`, tone: "good" };
  if (cost === best) return { text: "The best found, but not proven optimal." };
  if (undos.length === 0 || best === undefined) {
    return { text: `Drag tiles to swap them.${scene.may_turn ? " Click one to turn it." : ""}` };
  }
  const gap = Math.abs(cost - best).toLocaleString("en");
  if (cost < best) return { text: `You have beaten the solver by ${gap}!`, tone: "good" };
  return { text: `${gap} above ${findings.proven ? "the optimum" : "the solver's best"}.` };
}

/**
 * @param {State} state
 * @param {string} pins
 * @returns {Verdict}
 */
function judgeUnsolvable({ score, findings: { bound = 0 }, solving }, pins) {
  const fewest = plural(bound, "mismatch", "mismatches");
  const nearest =
    score.cost === bound
      ? `This layout, with ${fewest}, is as close as any.`
      : `Every layout has at least ${fewest}.`;
  const going = solving ? " Looking for the closest…" : "";
  return { text: `This puzzle has no solution${pins}. ${nearest}${going}`, tone: "bad" };
}
