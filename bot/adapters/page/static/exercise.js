// Put a lesson's or a puzzle's position on the touch board.

/**
 * @import { Step } from "/touch/types.js"
 * @import { Exercise } from "./types"
 */

import { switches } from "/touch/effects.js";
import { applyLook } from "/touch/look.js";
import { PlayArea } from "/touch/play.js";
import { part } from "./dom.js";

const root = part("#exercise");

/** @type {PlayArea | null} */
let area = null;

/**
 * @param {Exercise | undefined} exercise With none, the board is put away.
 * @param {(steps: number[][]) => Promise<unknown>} [handIn]
 */
export function showExercise(exercise, handIn) {
  area?.destroy();
  area = null;
  root.replaceChildren();
  if (!exercise) return;
  const { board, graph, draft, effects } = exercise;
  const made = new PlayArea(async (/** @type {Step[]} */ steps) => {
    await handIn?.(steps.map(([start, end]) => [start, end]));
    // Nothing has taken its place, so the play was refused and may be made again.
    if (area === made) made.show(board, { graph, draft });
  });
  area = made;
  Object.assign(switches, effects);
  applyLook(root, board.look);
  root.append(made.element, made.status, made.controls);
  made.show(board, { graph, draft });
}
