// Shows the dice, which are also the button that swaps them.

import { around, cover, element, isStill } from "./dom.js";
import { say } from "./words.js";

/** @import { Layout, Seat } from "./types.js" */

const THROW_MS = 420;

export class Dice {
  element = element("button", { type: "button", class: "dice" });
  #layout;

  /** @param {Layout} layout */
  constructor(layout) {
    this.#layout = layout;
  }

  /**
   * @param {Seat} seat
   * @param {number[]} values
   * @param {boolean[]} used
   */
  show(seat, values, used = [], maySwap = false) {
    const { size, sizes, sides } = this.#layout;
    const width = (values.length + 0.5) * sizes.diePitch;
    cover(this.element, around(sides[seat].dice, width, sizes.diePitch), size);
    this.element.hidden = !values.length;
    this.element.className = `dice side-${seat}`;
    this.element.disabled = !maySwap;
    const left = values.filter((_, place) => !used[place]);
    const roll = say("dice", { roll: (left.length ? left : values).join(", ") });
    this.element.setAttribute("aria-label", maySwap ? `${roll} ${say("swap")}` : roll);
    while (this.element.children.length > values.length) this.element.lastChild?.remove();
    while (this.element.children.length < values.length) this.element.append(element("span"));
    for (const [place, die] of this.#dice.entries()) {
      die.className = used[place] ? "die used" : "die";
      die.style.width = `${(100 * sizes.die) / width}%`;
      die.style.left = `${(100 * ((place + 0.75) * sizes.diePitch - sizes.die / 2)) / width}%`;
      die.style.backgroundPositionX = face(values[place] ?? 1);
    }
  }

  /** @param {Seat} seat The dice come in from this player's edge. */
  tumble(seat) {
    if (isStill()) return;
    const edge = seat === this.#layout.near ? 1 : -1;
    for (const [place, die] of this.#dice.entries()) {
      const from = { translate: `${edge * (90 - 40 * place)}% ${edge * 190}%`, opacity: 0 };
      const spin = `${(place % 2 ? -1 : 1) * (200 + 160 * Math.random())}deg`;
      const timing = { duration: THROW_MS, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
      die.animate([{ ...from, rotate: spin, scale: 1.4 }, { opacity: 1, offset: 0.3 }, {}], timing);
      const faces = [0, 1, 2].map(() => face(1 + Math.floor(6 * Math.random())));
      die.animate({ backgroundPositionX: faces, easing: "step-end" }, THROW_MS / 2);
    }
  }

  /** Slide the two dice past each other, once they have been shown in their new order. */
  cross() {
    if (isStill()) return;
    const gap = (100 * this.#layout.sizes.diePitch) / this.#layout.sizes.die;
    for (const [place, die] of this.#dice.entries()) {
      die.animate({ translate: [`${place ? -gap : gap}%`, "0"], easing: "ease-out" }, 160);
    }
  }

  get #dice() {
    return [...this.element.querySelectorAll("span")];
  }
}

/** @param {number} value Its face lies this far along the strip of six. */
export const face = (value) => `${(value - 1) * 20}%`;
