// Lists a game's moves in two columns, as a scoresheet does, with the mistakes marked.

import { control, element } from "./dom.js";
import { colour, say } from "./words.js";

/** @import { Row } from "./types.js" */

export const GLYPHS = { error: "?", blunder: "??" };

/**
 * Say all that a row of the list shows.
 * @param {Row} row
 */
export function inWords(row) {
  const { turn, board, played, finding } = row;
  const who = board.turn === null ? "" : `${colour(board.turn)}, ${say("turn", { turn })}`;
  const verdict = finding && `${say(finding.grade)}, ${finding.cost}`;
  return [who, row.roll, played.label, verdict].filter(Boolean).join(". ");
}

export class MoveList {
  element = element("div", { class: "moves", role: "group" });
  #onChoose;

  /** @param {(index: number) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
  }

  /** @param {Row[]} rows */
  draw(rows) {
    const buttons = rows.map((row, index) => {
      const { board, played, finding } = row;
      const column = board.turn === null ? "ending" : `side-${board.turn}`;
      const button = control("", `${column} ${finding?.grade ?? ""}`, () => this.#onChoose(index));
      button.setAttribute("aria-label", inWords(row));
      button.append(
        element("b", {}, row.roll),
        element("span", {}, played.label),
        element("em", {}, finding ? GLYPHS[finding.grade] : ""),
      );
      return button;
    });
    this.element.setAttribute("aria-label", say("moves"));
    this.element.replaceChildren(...buttons);
  }

  /** @param {number} index Only this row is a stop for the Tab key, and it is kept in sight. */
  point(index) {
    const list = this.element;
    const focused = list.contains(document.activeElement);
    for (const [place, button] of list.querySelectorAll("button").entries()) {
      button.tabIndex = place === index ? 0 : -1;
      button.setAttribute("aria-current", String(place === index));
      if (place !== index) continue;
      if (focused) button.focus({ preventScroll: true });
      // `scrollIntoView` would move the page around the list too.
      const [top, height] = [button.offsetTop - list.scrollTop, button.offsetHeight];
      if (top < 0 || top + height > list.clientHeight) {
        list.scrollTop = button.offsetTop - (list.clientHeight - height) / 2;
      }
    }
  }
}
