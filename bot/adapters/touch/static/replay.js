// Plays out what has happened since the last view: dice are thrown, and checkers glide.

import { isStill, plain } from "./dom.js";
import { effect } from "./effects.js";
import { same, stages } from "./positions.js";

/**
 * @import { Board } from "./board.js"
 * @import { Position, Seat, TableEvent, View } from "./types.js"
 */

const READ_DICE_MS = 650;
const STEP_MS = 300;
/** A run may have 24 steps, so it is played out faster. */
const RUN_STEP_MS = 140;
const NEXT_GROUP_MS = 220;
const LOST_TURN_MS = 700;
const BETWEEN_GAMES_MS = 2600;

export class Replay {
  /** These dice belong to the play of this number, and were thrown at this time. */
  #thrown = { number: 0, at: 0 };
  #hurried = false;
  #wake = () => {};

  /** Skip to the end of what is being played out. */
  hurry() {
    this.#hurried = true;
    this.#wake();
  }

  /**
   * List a view's events that lead on from the one before it. After a gap, only a new game does.
   * @param {View} before
   * @param {View} view
   */
  static between(before, view) {
    const fresh = view.events.filter(({ number }) => number > before.latest);
    const first = fresh.findIndex(({ number, start }) => start || number === before.latest + 1);
    return before.table === view.table && first >= 0 ? fresh.slice(first) : [];
  }

  /**
   * @param {Board} board
   * @param {Position} position This stood before the first event.
   * @param {TableEvent[]} events
   * @param {(event: TableEvent) => void} onEvent
   */
  async run(board, position, events, onEvent) {
    this.#hurried = false;
    let current = position;
    for (const event of events) {
      if (event.play) {
        const { seat, dice, run, thrown, steps } = event.play;
        const all = stages(board.layout, current, seat, steps);
        // The viewer's own steps are on the board already.
        const reached = all.map((each) => same(each, board.position)).lastIndexOf(true);
        current = all.at(-1) ?? current;
        if (steps.length && reached === steps.length) continue;
        onEvent(event);
        board.dice.show(seat, dice);
        board.run.show(seat, run);
        if (thrown) this.throwOnce(board, seat, event.number);
        const toRead = this.#thrown.at + READ_DICE_MS - performance.now();
        await this.#pause(thrown ? toRead : NEXT_GROUP_MS);
        for (const [place, stage] of all.entries()) {
          if (place <= Math.max(reached, 0)) continue;
          board.place(stage);
          if (!this.#hurried) effect(steps[place - 1]?.[2] ? "hit" : "theirStep");
          await this.#pause(run ? RUN_STEP_MS : STEP_MS);
        }
        if (!steps.length || (run && steps.length < dice.length)) await this.#pause(LOST_TURN_MS);
      } else if (event.start) {
        // Whoever skipped a game's last plays has still to read who won it.
        this.#hurried = false;
        onEvent(event);
        board.dice.show(0, []);
        board.run.show(0, null);
        board.announce("", plain(event.text));
        effect("end");
        await this.#pause(BETWEEN_GAMES_MS, true);
        board.announce("");
        board.place(event.start);
        current = event.start;
        await this.#pause(STEP_MS);
      }
    }
  }

  /**
   * Throw the dice that are on the board, unless that has been seen already.
   * @param {Board} board
   * @param {Seat} seat
   * @param {number} number
   */
  throwOnce(board, seat, number) {
    if (this.#thrown.number === number) return;
    this.#thrown = { number, at: performance.now() };
    board.dice.tumble(seat);
    effect("roll");
  }

  /**
   * @param {number} milliseconds
   * @param {boolean} toRead This is time to read in, which is needed without motion too.
   */
  async #pause(milliseconds, toRead = false) {
    if (this.#hurried || document.hidden || (isStill() && !toRead)) return;
    await new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
      setTimeout(resolve, milliseconds);
    });
  }
}
