// Puts a live table together: the board, the players, the panel and the connection behind them.

import { control, element } from "./dom.js";
import { effect, switches } from "./effects.js";
import { applyLook } from "./look.js";
import { Panel } from "./panel.js";
import { PlayArea } from "./play.js";
import { Players } from "./players.js";
import { Replay } from "./replay.js";
import { Session } from "./session.js";
import { Sheet } from "./sheet.js";
import { Trouble } from "./trouble.js";
import { language, say, setLanguage } from "./words.js";

/**
 * @import { Arrow, Credentials, Message, Preferences, View } from "./types.js"
 *
 * @typedef {object} Callbacks
 * @property {(view: View) => void} [onView] It is called once the board shows this view.
 * @property {() => void} [onReplay] Plays are about to be shown, so the last view is out of date.
 * @property {(pass: string) => void} [onPass] This pass opens the same table after a reload.
 * @property {(review: string) => void} [onReviewAsked] Review was pressed, and this is its id.
 */

const MOST_QUEUED = 6;

export class LiveTable {
  #area = new PlayArea((steps) => {
    if (this.#view) this.session.play(this.#view, steps);
    this.#tellIfUnsent();
  });
  #players = new Players();
  #replay = new Replay();
  #sheet = new Sheet((button) => this.session.press(button));
  #panel = new Panel(
    this.#area.status,
    (button) => this.session.press(button),
    (steps) => this.#area.propose(steps),
  );
  #menu = control("", "open-menu", () => this.#showMenu());
  #table = element("div", { class: "table", hidden: "" });
  /** @type {View | undefined} This one is on the board. */
  #view;
  /** @type {View[]} These wait until the plays before them have been shown. */
  #queue = [];
  /** @type {Preferences} */
  #preferences = { language: language(), ...switches };
  #root;
  #trouble;
  /** @type {Session} */
  session;
  #callbacks;

  /**
   * @param {HTMLElement} root The table fills this element, which must have a height of its own.
   * @param {Credentials} credentials
   * @param {Callbacks} callbacks
   */
  constructor(root, credentials, callbacks = {}) {
    this.#root = root;
    this.#callbacks = callbacks;
    const { far, near } = this.#players;
    const actions = element("div", { class: "actions" }, this.#menu, this.#panel.choices);
    actions.append(this.#area.controls);
    this.#table.append(far, this.#area.element, near, this.#panel.element, actions);
    this.#area.element.addEventListener("click", () => this.#replay.hurry());
    root.classList.add("live-table");
    this.#trouble = new Trouble(root);
    root.replaceChildren(this.#table, this.#trouble.element, this.#sheet.element);
    this.session = new Session(credentials, {
      onMessage: (message) => this.#receive(message),
      onLost: () => {
        this.#trouble.set("offline", say("offline"));
        this.#tellIfUnsent();
      },
    });
  }

  destroy() {
    this.session.close();
    this.#area.destroy();
    this.#players.destroy();
    this.#queue.length = 0;
  }

  /** @param {Message} message */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        this.#preferences = message.preferences;
        Object.assign(switches, message.preferences);
        setLanguage(message.preferences.language);
        this.#callbacks.onPass?.(message.pass);
        if (this.#sheet.showsMenu) this.#showMenu();
        return;
      case "view":
        this.#trouble.set("live", "");
        if (this.#queue.push(message) > MOST_QUEUED) this.#replay.hurry();
        if (this.#queue.length === 1) this.#showQueue();
        return;
      case "clock":
        return this.#players.setClock(message);
      case "answer":
        if (message.dialog?.buttons.length) this.#sheet.ask(message.dialog);
        if (message.toast) this.#area.unlock();
        if (message.toast) this.#area.tell(message.toast, true);
        if (message.review) this.#callbacks.onReviewAsked?.(message.review);
        return;
      case "refused":
        this.destroy();
        return this.#trouble.refuse(message.reason);
    }
  }

  async #showQueue() {
    for (let view = this.#queue[0]; view; view = this.#queue[0]) {
      const [before, board] = [this.#view, this.#area.board];
      const events = before ? Replay.between(before, view) : [];
      if (before && board && events.length) {
        this.#area.suspend();
        this.#callbacks.onReplay?.();
        await this.#replay.run(board, before.board.position, events, ({ text, start }) => {
          // A game's result is written across the board, and comes with the new score.
          this.#panel.narrate(start ? [] : text);
          if (start) this.#players.show(view);
          else if (this.#queue.length > 1 && this.#players.ownClockRuns) this.#replay.hurry();
        });
      }
      if (this.#queue.shift()) this.#show(view);
    }
  }

  /** @param {View} view */
  #show(view) {
    const [before, { board: scene, seat }] = [this.#view, view];
    this.#view = view;
    const advised = view.suggestions[0]?.steps ?? view.better;
    /** @type {Arrow[] | undefined} */
    const proposal = advised?.map((step) => [seat ?? 0, ...step]);
    const key = `${view.table} ${view.turn}`;
    applyLook(this.#root, scene.look);
    this.#root.lang = language();
    this.#table.hidden = false;
    this.#area.show(scene, { seat, graph: view.graph, key, draft: view.draft, proposal });
    this.#area.controls.hidden = view.choices.length > 0 || seat === null || view.over;
    this.#players.show(view);
    this.#panel.show(view);
    // The local page has a menu of its own.
    this.#menu.setAttribute("aria-label", say(view.chat ? "options" : "menu"));
    if (this.#sheet.showsMenu) this.#showMenu();
    else if (view.over) this.#sheet.close();
    if (this.#area.board && scene.turn !== null && view.thrown) {
      this.#replay.throwOnce(this.#area.board, scene.turn, view.latest + 1);
    }
    if (before && `${before.table} ${before.turn}` !== key) signal(before, view);
    this.#root.dataset.turn = key;
    this.session.markShown(view.turn);
    this.#callbacks.onView?.(view);
  }

  #showMenu() {
    if (!this.#view) return;
    this.#sheet.menu(this.#view, this.#preferences, (change) => this.session.prefer(change));
  }

  #tellIfUnsent() {
    const offline = this.#root.dataset.state === "offline";
    if (offline && this.session.awaitsAnswer) this.#area.tell(say("unsent"));
  }
}

/**
 * Tell the viewer by sound or touch what a new turn means for them.
 * @param {View} before
 * @param {View} view
 */
function signal(before, { over, winner, seat, board }) {
  if (over && !before.over) effect(winner !== null && winner === seat ? "win" : "end");
  else if (board.cube?.offered) effect("double");
  else if (seat !== null && board.turn === seat && before.board.turn !== seat) effect("yourTurn");
}
