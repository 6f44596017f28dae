// Shows the words and the buttons beside the board.

import { control, element, plain, serverControl, spans } from "./dom.js";

/** @import { Button, Step, Text, View } from "./types.js" */

const MOST_RECENT = 2;
const MOST_IN_A_ROW = 3;

export class Panel {
  #prompt = element("p", { class: "prompt", tabindex: "-1" });
  #extras = element("div", { class: "extras" });
  #details = element("div", { class: "details" });
  #announcer = element("p", { class: "unseen", "aria-live": "polite", "aria-atomic": "true" });
  element = element("div", { class: "panel" });
  choices = element("div", { class: "choices" });
  #onPress;
  #onSuggestion;

  /**
   * @param {HTMLElement} status
   * @param {(button: Button) => void} onPress
   * @param {(steps: Step[]) => void} onSuggestion
   */
  constructor(status, onPress, onSuggestion) {
    this.#onPress = onPress;
    this.#onSuggestion = onSuggestion;
    const heading = element("div", { class: "heading" }, this.#prompt, this.#extras);
    this.element.append(heading, this.#details, status, this.#announcer);
  }

  /** @param {View} view */
  show({ prompt, notes, recent, suggestions, choices, extras, over }) {
    const told = notes.length || suggestions.length || over ? [] : recent.slice(-MOST_RECENT);
    const hints = suggestions.map(({ label, steps }) => {
      const button = control("", "suggestion", () => this.#onSuggestion(steps));
      button.append(...spans(label));
      return button;
    });
    const lines = [
      ...notes.map((text) => line(text, "")),
      // The newest comes first, as a small screen has room for only one.
      ...told.map((text) => line(text, "recent")).reverse(),
    ];
    this.#prompt.replaceChildren(...spans(prompt));
    this.element.classList.toggle("hinting", hints.length > 0);
    this.#fill(
      this.#details,
      [element("div", { class: "hints" }, ...hints), ...lines],
      [suggestions, notes, told],
    );
    this.#fillButtons(this.#extras, extras);
    this.#fillButtons(this.choices, choices);
    this.choices.classList.toggle("many", choices.length > MOST_IN_A_ROW);
    const news = [...told, prompt, ...suggestions.map(({ label }) => label), ...notes];
    const announcement = news.map(plain).join(". ");
    if (this.#announcer.textContent !== announcement) this.#announcer.textContent = announcement;
  }

  /** @param {Text} text This play is being shown on the board, so there is nothing to press. */
  narrate(text) {
    this.#prompt.replaceChildren(...spans(text));
    this.element.classList.remove("hinting");
    this.#fill(this.#details, [], []);
    this.#fillButtons(this.#extras, []);
    this.#fillButtons(this.choices, []);
  }

  /**
   * @param {HTMLElement} holder
   * @param {Button[]} buttons
   */
  #fillButtons(holder, buttons) {
    const controls = buttons.map((button) => serverControl(button, this.#onPress));
    this.#fill(holder, controls, buttons);
  }

  /**
   * Replace what has changed. A button that is under the finger, or has the focus, otherwise stays.
   * @param {HTMLElement} holder
   * @param {HTMLElement[]} children
   * @param {unknown} source
   */
  #fill(holder, children, source) {
    const key = JSON.stringify(source);
    if (filledFrom.get(holder) === key) return;
    filledFrom.set(holder, key);
    if (holder.contains(document.activeElement)) this.#prompt.focus({ preventScroll: true });
    holder.replaceChildren(...children);
  }
}

/** @type {WeakMap<HTMLElement, string>} */
const filledFrom = new WeakMap();

/**
 * @param {Text} text
 * @param {string} className
 */
const line = (text, className) => element("p", { class: className }, ...spans(text));
