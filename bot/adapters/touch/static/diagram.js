// Shows one row of a review on the board, with the players and the score above it.

import { Board } from "./board.js";
import { element } from "./dom.js";
import { scoreFigure, sideMark } from "./players.js";
import { SEATS } from "./positions.js";

/** @import { Layout, Row } from "./types.js" */

export class Diagram {
  element = element("div", { class: "play-area" });
  scoreline = element("div", { class: "scoreline" });
  /** @type {Board | undefined} */
  #board;

  /**
   * @param {Layout} layout
   * @param {Row} row
   * @param {string[]} names
   * @param {boolean} better The arrows are those of the better play.
   */
  show(layout, row, names, better) {
    const [scene, { finding, played }] = [{ ...row.board, layout }, row];
    if (!this.#board || JSON.stringify(layout) !== JSON.stringify(this.#board.layout)) {
      this.#board = new Board(scene);
      this.element.replaceChildren(this.#board.element);
    }
    const board = this.#board;
    const seat = scene.turn ?? layout.near;
    board.dress(scene, seat);
    board.place(scene.position);
    board.dice.show(seat, scene.dice);
    board.drawArrows((finding && better ? finding.better : played).arrows, false);
    this.element.className = `play-area ${better ? "better" : (finding?.grade ?? "")}`;
    this.#showScore(row, names);
  }

  /**
   * @param {Row} row
   * @param {string[]} names
   */
  #showScore({ score, board }, names) {
    const players = SEATS.map((seat) => {
      const player = element("div", { class: seat === board.turn ? "player on-turn" : "player" });
      player.append(...sideMark(seat), element("bdi", {}, names[seat] ?? ""));
      if (score) player.append(scoreFigure(seat ? score.black : score.white, score.length));
      return player;
    });
    this.scoreline.replaceChildren(...players);
    if (score?.note) this.element.dataset.note = score.note;
    else delete this.element.dataset.note;
  }
}
