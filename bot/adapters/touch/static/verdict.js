// Tells of one row of a review: what was played, what was better and why, and then the figures.

import { control, element, spans } from "./dom.js";
import { GLYPHS } from "./moves.js";
import { sideMark } from "./players.js";
import { say } from "./words.js";

/** @import { Row, Text } from "./types.js" */

/** The glow that says there is more below takes so much of the page. */
const GLOW_PX = 6;

/** @param {Text[]} texts */
export const paragraphs = (texts) => texts.map((text) => element("p", {}, ...spans(text)));

export class Verdict {
  #heading = element("p", { class: "heading" });
  #played = control("", "played", () => this.#onSwitch(false));
  #better = control("", "better", () => this.#onSwitch(true));
  #switch = element("div", { class: "switch" }, this.#played, this.#better);
  #reason = element("div", { class: "reason" });
  #unfold = control("", "unfold", () => this.showFigures(!this.hasFiguresOpen));
  #copy = control("", "copy", () => this.#copyId());
  #figures = element("div", { class: "figures", hidden: "" });
  #id = element("code");
  #tools = element("div", { class: "tools" }, this.#unfold, this.#copy);
  element = element("div", { class: "verdict" });
  #onSwitch;

  /** @param {(better: boolean) => void} onSwitch */
  constructor(onSwitch) {
    this.#onSwitch = onSwitch;
    this.#copy.setAttribute("aria-live", "polite");
    this.#unfold.setAttribute("aria-expanded", "false");
    this.element.append(this.#heading, this.#switch, this.#reason, this.#tools, this.#figures);
    // Nothing can be scrolled while another page covers this one.
    new ResizeObserver(() => this.#scrollToFigures()).observe(this.element);
  }

  get hasFiguresOpen() {
    return !this.#figures.hidden;
  }

  /**
   * The figures stay open from row to row, for those who read by them.
   * @param {Row} row
   */
  show(row) {
    const { board, turn, played, finding, remark, figures, id } = row;
    const seat = board.turn;
    const who = seat === null ? [] : sideMark(seat);
    const when = seat === null ? played.label : say("turn", { turn });
    this.#heading.replaceChildren(...who, element("b", {}, row.roll), element("span", {}, when));
    if (finding) {
      const words = `${GLYPHS[finding.grade]} ${say(finding.grade)} ${finding.cost}`;
      this.#heading.append(element("em", { class: finding.grade }, words));
    }
    this.#switch.hidden = seat === null;
    this.#better.hidden = !finding;
    this.#played.className = `control played ${finding?.grade ?? ""}`;
    this.#played.replaceChildren(element("small", {}, say("played")), " ", played.label);
    const better = finding?.better.label ?? "";
    this.#better.replaceChildren(element("small", {}, say("better")), " ", better);
    this.#reason.replaceChildren(...paragraphs(finding?.reason ?? [[["plain", remark]]]));
    this.#id.textContent = id;
    this.#figures.replaceChildren(...paragraphs(figures), this.#id);
    this.#unfold.textContent = say("figures");
    this.#unfold.hidden = !figures.length;
    this.#copy.textContent = say("copyId");
    this.#copy.hidden = !id;
    this.#scrollToFigures();
  }

  /** @param {boolean} better The board shows the better choice. */
  press(better) {
    this.#played.setAttribute("aria-pressed", String(!better));
    this.#better.setAttribute("aria-pressed", String(better));
  }

  /** @param {boolean} open */
  showFigures(open) {
    this.#figures.hidden = !open;
    this.#unfold.setAttribute("aria-expanded", String(open));
    this.#scrollToFigures();
  }

  /** Scroll just far enough to show any open figures, and never past their first line. */
  #scrollToFigures() {
    const last = this.hasFiguresOpen && this.#id.previousElementSibling;
    if (!(last instanceof HTMLElement)) return this.element.scrollTo(0, 0);
    const toEnd = last.offsetTop + last.offsetHeight + GLOW_PX - this.element.clientHeight;
    const toStart = this.#figures.offsetTop - this.#heading.offsetHeight;
    this.element.scrollTo(0, Math.min(toEnd, toStart));
  }

  async #copyId() {
    try {
      await navigator.clipboard.writeText(this.#id.textContent ?? "");
      this.#copy.textContent = say("copied");
    } catch {
      // An app that frames the page may keep the clipboard from it, so the id is left selected.
      this.showFigures(true);
      this.element.scrollTop = this.element.scrollHeight;
      getSelection()?.selectAllChildren(this.#id);
    }
  }
}
