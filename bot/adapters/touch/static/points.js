// Makes each point a button, with its number on the rail and its checkers in words.

import { cover, element } from "./dom.js";
import { BAR, SEATS, TRAY } from "./positions.js";
import { colour, say } from "./words.js";

/** @import { Layout, Position, Seat } from "./types.js" */

export class Points {
  element = element("div", { class: "points" });
  #layout;
  /** @type {number[]} */
  #numbers = [];
  #places;
  #bars;

  /** @param {Layout} layout */
  constructor(layout) {
    this.#layout = layout;
    this.#places = layout.points.map(({ box, number: [, y] }) => {
      const number = element("span", { "aria-hidden": "true" });
      number.style.top = `${(100 * (y - box[1])) / (box[3] - box[1])}%`;
      return cover(element("button", { type: "button" }, number), box, layout.size);
    });
    this.#bars = layout.sides.map(({ boxes }) =>
      cover(element("button", { type: "button" }), boxes[BAR] ?? [0, 0, 0, 0], layout.size),
    );
    // A screen reader meets them in the order of the near player's way.
    this.element.append(...this.#bars, ...[...this.#places].reverse());
  }

  /** @param {number[]} numbers */
  number(numbers) {
    this.#numbers = numbers;
    for (const [index, button] of this.#places.entries()) {
      button.dataset.point = String(numbers[index]);
      button.firstElementChild?.replaceChildren(button.dataset.point);
    }
  }

  /**
   * Return what a player's own point is called on the rail.
   * @param {Seat} seat
   * @param {number} point
   */
  name(seat, point) {
    if (point === BAR || point === TRAY) return say(point === BAR ? "bar" : "off");
    return String(this.#numbers[(this.#layout.sides[seat].places[point] ?? 0) - 1]);
  }

  /**
   * @param {Seat} seat
   * @param {number} point
   */
  button(seat, point) {
    if (point === BAR) return this.#bars[seat];
    return this.#places[(this.#layout.sides[seat].places[point] ?? 0) - 1];
  }

  /**
   * Return a player's own point for an element, if it is a point's button.
   * @param {Seat} seat
   * @param {EventTarget | null} target
   */
  pointOf(seat, target) {
    const points = [...this.#layout.sides[seat].places.keys()];
    return points.find((point) => point !== TRAY && this.button(seat, point) === target);
  }

  /**
   * @param {Position} position
   * @param {Seat} mover
   * @param {Map<number, number>} taps This has the end to which a tap moves, by the mover's point.
   */
  describe(position, mover, taps) {
    /** @type {Map<HTMLElement | undefined, string>} */
    const contents = new Map();
    for (const seat of SEATS) {
      for (const [point, count] of position[seat].entries()) {
        if (count) contents.set(this.button(seat, point), `${colour(seat)}: ${count}`);
      }
    }
    const ends = new Map([...taps].map(([point, end]) => [this.button(mover, point), end]));
    for (const bar of this.#bars) {
      bar.hidden = !contents.has(bar);
      if (bar.hidden) delete bar.dataset.point;
      else bar.dataset.point = "bar";
    }
    for (const button of [...this.#bars, ...this.#places]) {
      const [point, end] = [button.dataset.point ?? "", ends.get(button)];
      const label = [
        this.#bars.includes(button) ? say("bar") : say("point", { point }),
        contents.get(button),
        end !== undefined && say("goesTo", { point: this.name(mover, end) }),
      ];
      button.setAttribute("aria-label", label.filter(Boolean).join(". "));
      button.toggleAttribute("data-movable", end !== undefined);
      button.tabIndex = end === undefined ? -1 : 0;
    }
  }
}
