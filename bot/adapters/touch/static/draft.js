// Holds the steps of a turn until it is handed over, as a walk through the server's graph.

/** @import { Arrow, Edge, Graph, Step } from "./types.js" */

const WHOLE = -1;

export class Draft {
  /** @type {Edge[][]} Each entry has the steps of one tap or drag, which Undo takes back together. */
  #moves = [];
  #graph;

  /**
   * @param {Graph} graph
   * @param {number[]} dice
   */
  constructor(graph, dice) {
    this.#graph = graph;
    /** These are in the order in which a tap tries them. */
    this.dice = [...dice];
  }

  /** @returns {Step[]} */
  get steps() {
    return this.#moves.flat().map(([start, , end, , hit]) => [start, end, hit]);
  }

  get isEmpty() {
    return !this.#moves.length;
  }

  get isWhole() {
    return this.#node === WHOLE;
  }

  /** This says of each of `dice` whether it has been played. */
  get used() {
    const played = this.#moves.flat().map(([, die]) => die);
    return this.dice.map((die) => {
      const place = played.indexOf(die);
      if (place >= 0) played.splice(place, 1);
      return place >= 0;
    });
  }

  get maySwap() {
    return this.isEmpty && new Set(this.dice).size > 1;
  }

  get #node() {
    return this.#moves.at(-1)?.at(-1)?.[3] ?? 0;
  }

  /** @param {Graph} graph The same turn may come again, with its reasons in another language. */
  set graph(graph) {
    this.#graph = graph;
  }

  swap() {
    if (this.maySwap) this.dice.reverse();
  }

  /** @param {Edge[]} edges */
  add(edges) {
    this.#moves.push(edges);
  }

  undo() {
    this.#moves.pop();
  }

  /**
   * Begin again with these steps. Where either die makes a step, the server takes the smaller.
   * @param {Step[]} steps
   */
  load(steps) {
    this.#moves = [];
    for (const [start, end] of steps) {
      const fitting = this.#from(this.#node, start).filter((edge) => edge[2] === end);
      const [edge] = fitting.sort((one, another) => one[1] - another[1]);
      if (edge) this.add([edge]);
    }
  }

  /**
   * Return the step of a tap on a point: along an arrow of advice, or by the first die that fits.
   * @param {number} point
   * @param {Arrow[]} advice
   */
  tapped(point, advice = []) {
    const edges = this.#from(this.#node, point);
    const advised = edges.find((edge) =>
      advice.some(([, start, end]) => start === point && end === edge[2]),
    );
    return advised ?? edges[0];
  }

  /**
   * Return the steps that take one checker to each point that it can reach, by the fewest dice.
   * @param {number} point
   */
  targets(point) {
    /** @type {Map<number, Edge[]>} */
    const found = new Map();
    const ways = this.#from(this.#node, point).map((edge) => ({ last: edge, edges: [edge] }));
    for (const { last, edges } of ways) {
      const [, , end, next] = last;
      if (!found.has(end)) found.set(end, edges);
      ways.push(...this.#from(next, end).map((edge) => ({ last: edge, edges: [...edges, edge] })));
    }
    return found;
  }

  /**
   * List the rules that stop a checker, or that stop its going to `end`.
   * @param {number} point
   * @param {number} [end]
   */
  reasons(point, end) {
    const stops = (this.#graph.nodes[this.#node]?.stops ?? []).filter(
      ([start, , stop]) => start === point && stop === (end ?? stop),
    );
    return [...new Set(stops.map(([, , , reason]) => this.#graph.reasons[reason] ?? ""))];
  }

  /**
   * @param {number} node
   * @param {number} point
   */
  #from(node, point) {
    return (this.#graph.nodes[node]?.steps ?? [])
      .filter(([start]) => start === point)
      .sort((one, another) => this.dice.indexOf(one[1]) - this.dice.indexOf(another[1]));
  }
}
