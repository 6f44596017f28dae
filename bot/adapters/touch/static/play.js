// Lets a person play one turn on a board: taps, drags, Undo and Done. It needs no connection.

import { Board } from "./board.js";
import { control, element } from "./dom.js";
import { Draft } from "./draft.js";
import { effect } from "./effects.js";
import { listenForGestures } from "./gestures.js";
import { listenForKeys } from "./keys.js";
import { other, stages } from "./positions.js";
import { say } from "./words.js";

/**
 * @import { Arrow, Edge, Graph, Scene, Seat, Step } from "./types.js"
 *
 * @typedef {object} Offer This goes with a scene, and says what may be done in it.
 * @property {Seat | null} [seat] This is the viewer's seat. By default it is the one on turn.
 * @property {Graph | null} [graph] The seat may make these steps.
 * @property {string} [key] While this stays the same, so do the steps that have been made.
 * @property {Step[]} [draft] These steps were made elsewhere.
 * @property {Arrow[]} [proposal] These arrows take the place of the scene's own.
 */

/** Its owner puts `element`, `status` and `controls` where it likes. */
export class PlayArea {
  element = element("div", { class: "play-area" });
  status = element("p", { class: "status", role: "status" });
  #spoken = element("p", { class: "unseen", role: "status" });
  #undo = control("", "undo", () => this.#takeBack());
  #done = control("", "done", () => this.#handIn());
  controls = element("div", { class: "controls" }, this.#undo, this.#done);
  /** @type {Board | undefined} */
  board;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Offer} */
  #offer = {};
  /** @type {Draft | undefined} */
  #draft;
  #locked = false;
  #hasMoved = false;
  #onDone;
  #ended = new AbortController();

  /** @param {(steps: Step[]) => void} onDone The board then stays locked until `unlock` or a new turn. */
  constructor(onDone) {
    this.#onDone = onDone;
    const actions = {
      swap: () => this.#swap(),
      undo: () => this.#takeBack(),
      done: () => this.#handIn(),
    };
    listenForKeys(() => this.#active && this.board?.element, actions, this.#ended.signal);
  }

  /**
   * @param {Scene} scene
   * @param {Offer} offer
   */
  show(scene, offer = {}) {
    const [before, graph, steps] = [this.#offer, offer.graph, offer.draft ?? []];
    const sameTurn = offer.key !== undefined && offer.key === before.key;
    if (JSON.stringify(scene.layout) !== JSON.stringify(this.board?.layout)) this.#build(scene);
    [this.#scene, this.#offer] = [scene, offer];
    if (graph && this.#draft && sameTurn) {
      this.#draft.graph = graph;
      if (String(steps) !== String(before.draft ?? [])) this.#draft.load(steps);
    } else {
      this.#draft = graph ? new Draft(graph, scene.dice) : undefined;
      this.#draft?.load(steps);
      this.#locked = false;
    }
    this.board?.dress(scene, this.#seat);
    this.#undo.textContent = say("undo");
    this.#done.textContent = say("done");
    this.#draw();
  }

  /**
   * Put a whole play on the board, such as a hint, ready for Done.
   * @param {Step[]} steps
   */
  propose(steps) {
    this.#active?.load(steps);
    this.#moved(steps, "step");
  }

  /** Take no more steps, and leave the checkers to whoever shows other plays on the board. */
  suspend() {
    [this.#draft, this.#offer] = [undefined, { seat: this.#seat }];
    this.#undo.disabled = this.#done.disabled = true;
    this.board?.place(this.board.position);
    this.board?.drawArrows([]);
    this.tell("");
  }

  /** Give the turn back to the player, as their play was not taken. */
  unlock() {
    this.#locked = false;
    if (this.#draft) this.#draw();
  }

  /** @param {string} text */
  tell(text, isWarning = false) {
    if (this.status.textContent !== text) this.status.textContent = text;
    this.status.classList.toggle("warning", isWarning);
  }

  destroy() {
    this.#ended.abort();
  }

  get #active() {
    return this.#locked ? undefined : this.#draft;
  }

  get #doneCue() {
    return this.#scene?.run ? "groupPlayed" : "allPlayed";
  }

  /** @returns {Seat} */
  get #seat() {
    const { seat = this.#scene?.turn } = this.#offer;
    return seat ?? this.board?.layout.near ?? 0;
  }

  /** @param {Scene} scene */
  #build(scene) {
    this.board = new Board(scene);
    this.element.replaceChildren(this.board.element, this.#spoken);
    this.board.dice.element.onclick = () => this.#swap();
    listenForGestures(this.board, {
      seat: () => this.#seat,
      targets: (point) => [...(this.#active?.targets(point).keys() ?? [])],
      tap: (point) => this.#tap(point),
      drop: (point, end) => this.#drop(point, end),
    });
  }

  #draw() {
    const [board, scene, draft, active] = [this.board, this.#scene, this.#draft, this.#active];
    if (!board || !scene) return;
    const [mover, steps] = [scene.turn ?? 0, draft?.steps ?? this.#offer.draft ?? []];
    const proposal = this.#offer.proposal;
    /** @type {Map<number, number>} */
    const taps = new Map();
    for (const point of scene.position[mover].keys()) {
      const edge = active?.tapped(point, proposal);
      if (edge) taps.set(point, edge[2]);
    }
    board.place(stages(board.layout, scene.position, mover, steps).at(-1) ?? scene.position, taps);
    board.drawArrows(steps.length ? [] : (proposal ?? scene.arrows), !proposal);
    board.dice.show(mover, draft?.dice ?? scene.dice, draft?.used, active?.maySwap);
    board.element.classList.toggle("in-play", Boolean(active));
    this.#undo.disabled = !active || active.isEmpty;
    this.#done.disabled = !active?.isWhole;
    const howTo = active?.maySwap ? "howToMove" : "howToStep";
    const cue = active?.isWhole ? this.#doneCue : active && !this.#hasMoved && howTo;
    this.tell(cue ? say(cue) : this.#offer.seat === null ? say("watching") : "");
  }

  /** @param {number} point */
  #tap(point) {
    const edge = this.#active?.tapped(point, this.#offer.proposal);
    if (edge) this.#add([edge], "step");
    else this.#explain(point);
  }

  /**
   * @param {number} point
   * @param {number | undefined} end
   */
  #drop(point, end) {
    const edges = end === undefined ? undefined : this.#active?.targets(point).get(end);
    if (edges) return this.#add(edges, "drop");
    if (!this.#active) return;
    this.#draw();
    if (end === undefined || end === point) return;
    this.tell(this.#active.reasons(point, end).join(" ") || say("unreachable"), true);
    effect("refused");
  }

  /** @param {number} point */
  #explain(point) {
    const [board, draft, seat] = [this.board, this.#active, this.#seat];
    if (!board || this.#scene?.turn === null) return;
    const button = board.points.button(seat, point);
    const theirs = board.points.pointOf(other(seat), button ?? null);
    if (!board.position[seat][point]) {
      if (draft && board.position[other(seat)][theirs ?? -1]) this.tell(say("notYours"), true);
    } else if (draft) {
      this.tell(draft.isWhole ? say(this.#doneCue) : draft.reasons(point).join(" "), true);
      board.checkers.shake(seat, point);
      effect("refused");
    } else if (this.#offer.seat !== null && this.#scene?.turn !== seat) {
      this.tell(say("notYourTurn"), true);
    }
  }

  /**
   * @param {Edge[]} edges
   * @param {string} sound
   */
  #add(edges, sound) {
    this.#active?.add(edges);
    this.#moved(this.#draft?.steps.slice(-edges.length) ?? [], sound);
  }

  /**
   * @param {Step[]} steps
   * @param {string} sound
   */
  #moved(steps, sound) {
    this.#hasMoved = true;
    this.#draw();
    effect(steps.some(([, , hit]) => hit) ? "hit" : sound);
    const name = (/** @type {number} */ point) => this.board?.points.name(this.#seat, point) ?? "";
    const told = steps.map(([start, end]) => say("moved", { start: name(start), end: name(end) }));
    this.#spoken.textContent = told.join(". ");
  }

  #swap() {
    if (!this.#active?.maySwap) return;
    this.#active.swap();
    this.#draw();
    this.board?.dice.cross();
    this.#spoken.textContent = say("dice", { roll: this.#active.dice.join(", ") });
    effect("swap");
  }

  #takeBack() {
    if (!this.#active || this.#active.isEmpty) return;
    this.#active.undo();
    this.#draw();
    effect("step");
  }

  #handIn() {
    const draft = this.#active;
    if (!draft?.isWhole) return;
    this.#locked = true;
    this.#draw();
    this.#onDone(draft.steps);
  }
}
