// Shows a scene with the renderer's art. It takes no input: `play.js` does.

import { Checkers } from "./checkers.js";
import { Dice } from "./dice.js";
import { around, cover, element, token } from "./dom.js";
import { applyLook } from "./look.js";
import { arrowsOf, layer, route, targets } from "./markings.js";
import { Points } from "./points.js";
import { SEATS, TRAY } from "./positions.js";
import { RunTag } from "./run.js";
import { colour, say } from "./words.js";

/** @import { Arrow, Position, Scene, Seat } from "./types.js" */

/** A board keeps one layout. Another game, or the other side's view, gets a new board. */
export class Board {
  element = element("div", { class: "board", role: "group" });
  #wells = element("div", { class: "wells" });
  #cube = element("div", { class: "cube", role: "img" });
  #banner = element("div", { class: "banner" });
  #route;
  #arrows;
  #targets;
  /** @type {Seat} */
  #walker;

  /** @param {Scene} scene */
  constructor({ layout, position }) {
    this.layout = layout;
    /** This is the position that is on view. */
    this.position = position;
    this.checkers = new Checkers(layout);
    this.points = new Points(layout);
    this.dice = new Dice(layout);
    this.run = new RunTag(layout);
    this.#walker = layout.near;
    this.#route = layer(layout, "route");
    this.#targets = layer(layout, "targets");
    this.#arrows = layer(layout, "arrows");
    this.element.append(this.#route, this.#wells, this.#targets, this.checkers.element);
    this.element.append(this.#arrows, this.points.element, this.#cube, this.dice.element);
    this.element.append(this.run.element, this.#banner);
  }

  /**
   * Show all of a scene that does not change within a turn.
   * @param {Scene} scene
   * @param {Seat} walker This player's direction and home are marked.
   */
  dress(scene, walker) {
    applyLook(this.element, scene.look);
    this.element.setAttribute("aria-label", say("board"));
    this.#walker = walker;
    this.#route.replaceChildren(...route(this.layout, walker));
    this.points.number(scene.numbers);
    this.#showCube(scene);
    this.run.show(scene.turn ?? walker, scene.run);
    this.announce(scene.banner, scene.subtitle);
  }

  /**
   * @param {Position} position
   * @param {Map<number, number>} taps This has the end to which a tap moves, by the walker's point.
   */
  place(position, taps = new Map()) {
    this.position = position;
    this.checkers.show(position);
    this.checkers.markReady(this.#walker, [...taps.keys()]);
    this.points.describe(position, this.#walker, taps);
    this.#wells.replaceChildren(...SEATS.flatMap((seat) => this.#counts(seat)));
  }

  /**
   * @param {Arrow[]} arrows
   * @param {boolean} made They show the last play, and not one that is proposed.
   */
  drawArrows(arrows, made = true) {
    this.#arrows.replaceChildren(...arrowsOf(this.layout, this.position, arrows, made));
  }

  /**
   * @param {number[]} points
   * @param {number} [aimed]
   */
  markTargets(points, aimed) {
    const marks = targets(this.layout, this.position, this.#walker, points, aimed);
    this.#targets.replaceChildren(...marks);
    this.element.classList.toggle("aiming", marks.length > 0);
  }

  /**
   * Put words across the board, or take them away.
   * @param {string} title
   */
  announce(title, subtitle = "") {
    this.#banner.hidden = !title && !subtitle;
    this.#banner.replaceChildren(element("strong", {}, title), element("span", {}, subtitle));
  }

  /** @param {Scene} scene */
  #showCube({ cube, turn }) {
    this.#cube.hidden = !cube;
    if (!cube) return;
    const { size, sizes, sides } = this.layout;
    const resting = cube.owner === null ? this.layout.cube : sides[cube.owner].cube;
    const offeredAt = cube.offered && turn !== null && sides[turn].dice;
    cover(this.#cube, around(offeredAt || resting, sizes.cube * (offeredAt ? 1.7 : 1)), size);
    this.#cube.classList.toggle("offered", cube.offered);
    this.#cube.textContent = cube.offered ? `×${cube.value}?` : String(cube.value);
    const owner = cube.owner === null ? "" : `. ${colour(cube.owner)}`;
    this.#cube.setAttribute("aria-label", say("cube", { value: cube.value }) + owner);
  }

  /**
   * Fill a player's two wells: one with their pips, and the tray with how many are off.
   * @param {Seat} seat
   */
  #counts(seat) {
    const { size, sizes, sides } = this.layout;
    const counts = this.position[seat];
    const pips = counts.reduce((sum, count, point) => sum + count * point, 0);
    const off = counts[TRAY] ?? 0;
    const plate = element("p", {}, token(seat), say("pips", { count: pips }));
    const label = `${colour(seat)}. ${say("borneOff", { count: off })}`;
    const count = element("p", { role: "img", "aria-label": label }, off ? String(off) : "");
    const wells = [
      cover(plate, sides[seat].plate, size),
      cover(count, around(sides[seat].count, sizes.checker), size),
    ];
    const tray = sides[seat].boxes[TRAY];
    if (seat !== this.#walker || off || !tray) return wells;
    return [...wells, cover(element("p", { class: "home" }, say("home")), tray, size)];
  }
}
