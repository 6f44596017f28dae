// Speaks for one viewer of one table: who they are, whether they are looking, and their moves.

import { Connection } from "./connection.js";

/**
 * @import { Button, Credentials, Message, Step, View } from "./types.js"
 *
 * @typedef {object} Listener
 * @property {(message: Message) => void} onMessage
 * @property {() => void} onLost
 */

/**
 * A turn is reported by then even if earlier plays are still being shown, as the server gives up
 * after 8 s. It is long enough for a game's last play and its result, which so cost no clock time.
 */
const REPORT_WITHIN_MS = 6000;

export class Session {
  #credentials;
  #listener;
  #connection;
  #inFront = true;
  /** @type {number | null} The server waits to hear that this turn has been shown. */
  #toReport = null;
  /** @type {number | null} This turn is on the board, or has been waited for long enough. */
  #shown = null;
  /** @type {{ table: string, turn: number } | undefined} This play has had no answer yet. */
  #unanswered;
  #resend = false;
  #ended = new AbortController();

  /**
   * @param {Credentials} credentials
   * @param {Listener} listener
   */
  constructor(credentials, listener) {
    this.#credentials = credentials;
    this.#listener = listener;
    this.#connection = new Connection({
      hello: () => ({ type: "hello", ...this.#credentials, visible: this.#visible }),
      onMessage: (message) => this.#receive(message),
      onLost: () => {
        this.#resend = true;
        listener.onLost();
      },
    });
    const options = { signal: this.#ended.signal };
    document.addEventListener("visibilitychange", () => this.setInFront(this.#inFront), options);
  }

  /** @param {boolean} inFront The app around the page has not put it away. */
  setInFront(inFront) {
    this.#inFront = inFront;
    this.#connection.send({ type: "visible", visible: this.#visible });
    this.#report();
  }

  /** @param {number} turn The board shows this turn, so its clock may start. */
  markShown(turn) {
    this.#shown = turn;
    this.#report();
  }

  /**
   * Hand a turn over. It is sent again after a lost connection, and the server counts it once.
   * @param {View} view
   * @param {Step[]} steps
   */
  play({ table, turn }, steps) {
    const message = { type: "play", table, turn, steps: steps.map(([start, end]) => [start, end]) };
    this.#unanswered = message;
    this.#connection.send(message, true);
  }

  /** @param {Button} button */
  press({ data, seat }) {
    this.#connection.send({ type: "press", data, seat }, true);
  }

  /** @param {object} change */
  prefer(change) {
    this.#connection.send({ type: "preferences", ...change }, true);
  }

  close() {
    this.#ended.abort();
    this.#connection.close();
  }

  get awaitsAnswer() {
    return Boolean(this.#unanswered);
  }

  get #visible() {
    return this.#inFront && !document.hidden;
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "refused") this.close();
    else if (message.type === "answer") this.#unanswered = undefined;
    else if (message.type === "welcome" && message.pass) this.#credentials = { pass: message.pass };
    else if (message.type === "view") this.#catchUp(message);
    this.#listener.onMessage(message);
    if (message.type !== "clock") return;
    const turn = message.report;
    this.#toReport = turn;
    this.#report();
    if (turn === null) return;
    setTimeout(() => this.#toReport === turn && this.markShown(turn), REPORT_WITHIN_MS);
  }

  /** @param {View} view */
  #catchUp({ table, turn }) {
    this.#credentials = { ...this.#credentials, table };
    const play = this.#unanswered;
    if (play?.table !== table || play.turn !== turn) this.#unanswered = undefined;
    else if (this.#resend) this.#connection.send(play, true);
    this.#resend = false;
  }

  #report() {
    if (this.#toReport === null || this.#toReport !== this.#shown || !this.#visible) return;
    this.#connection.send({ type: "shown", turn: this.#toReport });
    this.#toReport = null;
  }
}
