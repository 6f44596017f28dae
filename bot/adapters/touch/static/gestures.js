// Tells a tap on a board from a drag, and finds the points that they mean.

import { BAR, TRAY } from "./positions.js";

/**
 * @import { Board } from "./board.js"
 * @import { Box, Seat, Spot } from "./types.js"
 *
 * @typedef {object} Hand This is what the gestures act on.
 * @property {() => Seat} seat
 * @property {(point: number) => number[]} targets A checker on the point can reach these.
 * @property {(point: number) => void} tap
 * @property {(point: number, end: number | undefined) => void} drop
 */

const DRAG_AFTER_PX = 8;
// These are in the board's units, in which a point is 76 wide.
const TAP_SLACK = 24;
const DROP_SLACK = 44;

/**
 * @param {Board} board
 * @param {Hand} hand
 */
export function listenForGestures(board, hand) {
  const area = board.points.element;
  /** @type {{ id: number, point: number, from: Spot, ends: number[], dragged: boolean } | null} */
  let press = null;
  /** @type {{ point: number, from: Spot } | null} This is a press on a checker that cannot move. */
  let stuck = null;
  let handled = false;

  /**
   * @param {MouseEvent} event
   * @returns {Spot}
   */
  function spotOf(event) {
    const { left, top, width } = board.element.getBoundingClientRect();
    const scale = board.layout.size / width;
    return [(event.clientX - left) * scale, (event.clientY - top) * scale];
  }

  /**
   * @param {MouseEvent} event
   * @param {number[]} points
   * @param {number} slack
   */
  function nearest(event, points, slack) {
    const [boxes, spot] = [board.layout.sides[hand.seat()].boxes, spotOf(event)];
    const gaps = points.map((point) => ({ point, gap: gap(boxes[point], spot) }));
    return gaps.filter((each) => each.gap <= slack).sort((a, b) => a.gap - b.gap)[0]?.point;
  }

  /**
   * A finger is wider than a point, so a near miss of one's own checkers counts as a hit.
   * @param {MouseEvent} event
   */
  function meant(event) {
    const counts = board.position[hand.seat()];
    const own = [...counts.keys()].filter((point) => point !== TRAY && counts[point]);
    return nearest(event, own, TAP_SLACK) ?? board.points.pointOf(hand.seat(), event.target);
  }

  /**
   * Return where a dragged checker would go: to a target nearby, or else just where it is.
   * @param {MouseEvent} event
   * @param {{ point: number, ends: number[] }} drag
   */
  function aim(event, { point, ends }) {
    const under = nearest(event, [...Array(BAR + 1).keys()], 0);
    return under === point ? point : (nearest(event, ends, DROP_SLACK) ?? under);
  }

  area.onpointerdown = (event) => {
    handled = false;
    const point = meant(event);
    const ends = point === undefined ? [] : hand.targets(point);
    if (press || event.button || point === undefined) return;
    const from = /** @type {Spot} */ ([event.clientX, event.clientY]);
    stuck = ends.length ? null : { point, from };
    if (stuck) return;
    press = { id: event.pointerId, point, from, ends, dragged: false };
    area.setPointerCapture(event.pointerId);
    board.markTargets(ends);
  };

  area.onpointermove = (event) => {
    // A drag makes no click, so the tap that explains why the checker stays is made here.
    if (stuck && travelled(event, stuck.from) > DRAG_AFTER_PX) {
      hand.tap(stuck.point);
      [stuck, handled] = [null, true];
    }
    if (press?.id !== event.pointerId) return;
    press.dragged ||= travelled(event, press.from) > DRAG_AFTER_PX;
    // The turn may have ended under the finger, by the clock or in the chat.
    if (!press.dragged || !hand.targets(press.point).length) return;
    board.checkers.hold(hand.seat(), press.point, spotOf(event));
    board.markTargets(press.ends, aim(event, press));
  };

  area.onpointerup = area.onpointercancel = (event) => {
    stuck = null;
    if (press?.id !== event.pointerId) return;
    const [{ point, dragged, from }, end] = [press, aim(event, press)];
    [press, handled] = [null, true];
    board.markTargets([]);
    if (event.type === "pointercancel") return hand.drop(point, point);
    const slip = travelled(event, from) < 2 * DRAG_AFTER_PX;
    return !dragged || (slip && end === point) ? hand.tap(point) : hand.drop(point, end);
  };

  // Chromium takes a quick drag for a fling even where nothing scrolls, and spends the next tap,
  // which is usually on Done, on stopping it.
  area.addEventListener("touchmove", (event) => press && event.preventDefault(), {
    passive: false,
  });

  // A key or a screen reader makes only a click, and so does a tap on a checker that cannot move.
  area.onclick = (event) => {
    const point = event.detail ? meant(event) : board.points.pointOf(hand.seat(), event.target);
    if (point !== undefined && !(handled && event.detail)) hand.tap(point);
    handled = false;
  };
}

/**
 * @param {MouseEvent} event
 * @param {Spot} from
 */
const travelled = (event, [x, y]) => Math.hypot(event.clientX - x, event.clientY - y);

/**
 * @param {Box | undefined} box
 * @param {Spot} spot
 */
function gap(box, [x, y]) {
  if (!box) return Infinity;
  return Math.hypot(Math.max(box[0] - x, 0, x - box[2]), Math.max(box[1] - y, 0, y - box[3]));
}
