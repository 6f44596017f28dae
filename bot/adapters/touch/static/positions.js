// Follows steps that the server has given. Nothing here knows whether a step is allowed.

/** @import { Layout, Position, Seat, Side, Spot, Step } from "./types.js" */

export const TRAY = 0;
export const BAR = 25;

/** @type {Seat[]} */
export const SEATS = [0, 1];

/**
 * @param {Seat} seat
 * @returns {Seat}
 */
export const other = (seat) => (seat ? 0 : 1);

/**
 * List a position, and then the one after each step.
 * @param {Layout} layout
 * @param {Position} first
 * @param {Seat} seat
 * @param {Step[]} steps
 */
export function stages(layout, first, seat, steps) {
  const found = [first];
  let position = first;
  for (const [start, end, hit] of steps) {
    position = [[...position[0]], [...position[1]]];
    shift(position[seat], start, end);
    if (hit) {
      const place = layout.sides[seat].places[end] ?? 0;
      shift(position[other(seat)], layout.sides[other(seat)].places.indexOf(place), BAR);
    }
    found.push(position);
  }
  return found;
}

/**
 * @param {number[]} counts
 * @param {number} start
 * @param {number} end
 */
function shift(counts, start, end) {
  counts[start] = (counts[start] ?? 0) - 1;
  counts[end] = (counts[end] ?? 0) + 1;
}

/**
 * @param {Position} one
 * @param {Position} another
 */
export const same = (one, another) => String(one) === String(another);

/**
 * Return the centre of a stack's checker, counted from 0. A tall stack's last ones lie on top.
 * @param {Side} side
 * @param {number} point
 * @param {number} level
 * @returns {Spot}
 */
export function spotOf(side, point, level) {
  const [x, y, nextX, nextY, most] = side.stacks[point] ?? [0, 0, 0, 0, 1];
  const shown = Math.max(0, Math.min(level, most - 1));
  return [x + shown * (nextX - x), y + shown * (nextY - y)];
}
