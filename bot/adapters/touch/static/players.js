// Shows each player's name and score beside the board, and keeps their clock ticking.

import { element, token } from "./dom.js";
import { effect } from "./effects.js";
import { other, SEATS } from "./positions.js";
import { colour, say } from "./words.js";

/** @import { Clock, Seat, View } from "./types.js" */

const TICK_MS = 200;
const HOUR = 3600;
const SHORT_OF_TIME = 20;

/**
 * Make a side's checker, with its colour in words for a screen reader.
 * @param {Seat} seat
 */
export const sideMark = (seat) => [token(seat), element("span", { class: "unseen" }, colour(seat))];

/**
 * @param {number} score
 * @param {number} length
 */
export function scoreFigure(score, length) {
  const attributes = { class: "score", role: "img", "aria-label": say("score", { score, length }) };
  return element("span", attributes, String(score), element("small", {}, `/${length}`));
}

export class Players {
  far = element("div", { class: "player far" });
  near = element("div", { class: "player near" });
  #clocks = SEATS.map(() => element("span", { class: "clock", role: "timer" }));
  /** @type {{ clock: Clock, at: number } | undefined} */
  #reading;
  /** @type {Seat | null} */
  #seat = null;
  #ticker = setInterval(() => this.#tick(), TICK_MS);

  /** @param {View} view */
  show({ players, board, seat: own, length, over, chat }) {
    this.#seat = own;
    for (const seat of [board.layout.near, other(board.layout.near)]) {
      const { name, score, present } = players[seat];
      const whereabouts = seat === own ? say("you") : !present && !over && say("away");
      const bar = seat === board.layout.near ? this.near : this.far;
      this.#clocks[seat]?.setAttribute("aria-description", say("clock", { who: name }));
      const where = element("small", {}, (!chat && whereabouts) || "");
      bar.replaceChildren(
        ...sideMark(seat),
        element("span", { class: "who" }, element("bdi", {}, name), where),
        this.#clocks[seat] ?? "",
        length > 1 ? scoreFigure(score, length) : "",
      );
      bar.classList.toggle("on-turn", seat === board.turn);
    }
  }

  /** @param {Clock} clock */
  setClock(clock) {
    this.#reading = { clock, at: performance.now() };
    this.#tick();
  }

  /** The viewer's own time is running, and is short enough for seconds to matter. */
  get ownClockRuns() {
    return Boolean(this.#clocks[this.#seat ?? -1]?.classList.contains("running"));
  }

  destroy() {
    clearInterval(this.#ticker);
  }

  #tick() {
    if (!this.#reading) return;
    const { clock, at } = this.#reading;
    for (const [seat, face] of this.#clocks.entries()) {
      const [bank, running] = [clock.left[seat] ?? null, clock.running === seat];
      const elapsed = running ? (performance.now() - at) / 1000 : 0;
      const delay = running ? Math.ceil(clock.delay - elapsed) : 0;
      const left = Math.max(0, (bank ?? 0) - Math.max(0, elapsed - clock.delay));
      const short = running && left + Math.max(delay, 0) < SHORT_OF_TIME;
      if (short && seat === this.#seat && !face.classList.contains("short")) effect("hurry");
      face.hidden = bank === null;
      face.classList.toggle("running", running && left < HOUR);
      face.classList.toggle("short", short);
      const [free, figure] = [
        delay > 0 ? `${say("delay", { seconds: delay })} ` : "",
        written(Math.ceil(left)),
      ];
      if (face.textContent !== free + figure)
        face.replaceChildren(element("small", {}, free), figure);
    }
  }
}

/**
 * Write a time. Hours are written without seconds, so that a slow game does not look hurried.
 * @param {number} seconds
 */
function written(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (seconds > 3 * HOUR) return say("hours", { hours: Math.round(seconds / HOUR) });
  if (seconds <= HOUR) return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  return say("hoursAndMinutes", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}
