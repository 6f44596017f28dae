// Keeps a WebSocket open. After any loss it connects again, and the server sends the whole state.

/**
 * @import { Message } from "./types.js"
 *
 * @typedef {object} Listener
 * @property {() => object} hello It gives the first message of each connection.
 * @property {(message: Message) => void} onMessage
 * @property {() => void} onLost
 */

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 3000;
const ASK_AFTER_MS = 8000;
const ANSWER_WITHIN_MS = 4000;
const OPEN_WITHIN_MS = 10000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #pause = FIRST_PAUSE_MS;
  #listener;
  #ended = new AbortController();

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    const options = { signal: this.#ended.signal };
    // A phone that slept or changed its network has lost the socket without being told.
    for (const type of ["online", "offline"]) addEventListener(type, () => this.#probe(), options);
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe(), options);
    this.#open();
  }

  /**
   * Send a message, and expect to hear something soon if it `needsAnswer`.
   * @param {object} message
   */
  send(message, needsAnswer = false) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (needsAnswer) this.#after(ANSWER_WITHIN_MS, () => this.#lose());
  }

  close() {
    this.#ended.abort();
    this.#drop();
  }

  #open() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/touch/socket`);
    this.#socket = socket;
    this.#after(OPEN_WITHIN_MS, () => this.#lose());
    socket.onopen = () => this.send(this.#listener.hello());
    socket.onclose = () => this.#lose();
    socket.onmessage = ({ data }) => {
      this.#pause = FIRST_PAUSE_MS;
      this.#after(ASK_AFTER_MS, () => this.#probe());
      this.#listener.onMessage(JSON.parse(data));
    };
  }

  #probe() {
    if (this.#socket) this.send({ type: "ping" }, true);
    else this.#open();
  }

  #lose() {
    this.#drop();
    // The pages of a restarted server come back one by one.
    this.#after(this.#pause * (0.5 + Math.random() / 2), () => this.#open());
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE_MS);
    this.#listener.onLost();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = undefined;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
