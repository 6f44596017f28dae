// Shows what is left of a running double, on the half of the board that has no dice.

import { face } from "./dice.js";
import { element } from "./dom.js";
import { other } from "./positions.js";

/** @import { Layout, Run, Seat } from "./types.js" */

export class RunTag {
  element = element("div", { class: "run", role: "img", hidden: "" });
  #layout;

  /** @param {Layout} layout */
  constructor(layout) {
    this.#layout = layout;
  }

  /**
   * @param {Seat} seat
   * @param {Run | null} run
   */
  show(seat, run) {
    this.element.hidden = !run;
    if (!run) return;
    const { size, sides } = this.#layout;
    const later = run.later.map((value) => {
      const die = element("i");
      die.style.backgroundPositionX = face(value);
      return die;
    });
    this.element.className = `run side-${seat}`;
    this.element.style.left = `${(100 * sides[other(seat)].dice[0]) / size}%`;
    this.element.setAttribute("aria-label", [run.label, ...run.later].join(", "));
    this.element.replaceChildren(element("span", {}, run.label), ...later);
  }
}
