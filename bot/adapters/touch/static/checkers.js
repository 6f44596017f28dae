// Shows the checkers. Given a new position, it moves those that differ, and CSS makes them glide.

import { cover, element, isStill } from "./dom.js";
import { BAR, SEATS, spotOf, TRAY } from "./positions.js";

/** @import { Layout, Position, Seat, Spot } from "./types.js" */

const ABOVE_THE_STACKS = 40;

export class Checkers {
  element = element("div", { class: "checkers", "aria-hidden": "true" });
  /** @type {[HTMLElement[][], HTMLElement[][]]} */
  #stacks = [[], []];
  #layout;

  /** @param {Layout} layout */
  constructor(layout) {
    this.#layout = layout;
  }

  /** @param {Position} position */
  show(position) {
    for (const seat of SEATS) {
      const counts = position[seat];
      const stacks = counts.map((_, point) => this.#stacks[seat][point] ?? []);
      const spare = stacks.flatMap((stack, point) => stack.splice(counts[point] ?? 0));
      for (const [point, stack] of stacks.entries()) {
        while (stack.length < (counts[point] ?? 0)) {
          const moved = spare.shift();
          if (moved) lift(moved);
          stack.push(moved ?? this.#newChecker(seat));
        }
        for (const [level, checker] of stack.entries()) this.#settle(checker, seat, point, level);
      }
      for (const checker of spare) checker.remove();
      this.#stacks[seat] = stacks;
    }
  }

  /**
   * Put a ring on the top checker of each point that a tap moves.
   * @param {Seat} seat
   * @param {number[]} points
   */
  markReady(seat, points) {
    for (const checker of this.element.querySelectorAll(".ready"))
      checker.classList.remove("ready");
    for (const point of points) this.#top(seat, point)?.classList.add("ready");
  }

  /**
   * Hold a point's top checker under the finger, until the next `show`. It is drawn at nearly
   * twice its size, and stops at the board's edge, which would cut it off.
   * @param {Seat} seat
   * @param {number} point
   * @param {Spot} spot
   */
  hold(seat, point, [x, y]) {
    const { size, sizes } = this.#layout;
    const within = (/** @type {number} */ at) =>
      Math.min(Math.max(at, sizes.checker), size - sizes.checker);
    const checker = this.#top(seat, point);
    checker?.classList.add("held");
    checker?.style.setProperty("z-index", String(ABOVE_THE_STACKS));
    if (checker) this.#put(checker, [within(x), within(y)]);
  }

  /**
   * @param {Seat} seat
   * @param {number} point
   */
  shake(seat, point) {
    const frames = { translate: ["0", "-9%", "9%", "-6%", "0"] };
    if (!isStill()) this.#top(seat, point)?.animate(frames, 240);
  }

  /**
   * @param {Seat} seat
   * @param {number} point
   */
  #top(seat, point) {
    return this.#stacks[seat][point]?.at(-1);
  }

  /** @param {Seat} seat */
  #newChecker(seat) {
    const { size, sizes } = this.#layout;
    const checker = element("div", { class: `checker side-${seat}` });
    return this.element.appendChild(cover(checker, [0, 0, sizes.checker, sizes.checker], size));
  }

  /**
   * @param {HTMLElement} checker
   * @param {Seat} seat
   * @param {number} point
   * @param {number} level
   */
  #settle(checker, seat, point, level) {
    const side = this.#layout.sides[seat];
    const onTop = level >= (side.stacks[point]?.[4] ?? 0);
    checker.classList.remove("held");
    checker.classList.toggle("off", point === TRAY);
    checker.classList.toggle("on-bar", point === BAR);
    checker.classList.toggle("counted", onTop);
    checker.textContent = onTop ? String(level + 1) : "";
    checker.style.zIndex = String(level);
    this.#put(checker, spotOf(side, point, level));
  }

  /**
   * @param {HTMLElement} checker
   * @param {Spot} spot
   */
  #put(checker, spot) {
    const [x, y] = spot.map((length) => (100 * length) / this.#layout.sizes.checker - 50);
    checker.style.transform = `translate(${x}%, ${y}%)`;
  }
}

/**
 * Keep a checker above the others while it travels.
 * @param {HTMLElement} checker
 */
function lift(checker) {
  if (!isStill()) checker.animate({ zIndex: [ABOVE_THE_STACKS, ABOVE_THE_STACKS] }, 280);
}
