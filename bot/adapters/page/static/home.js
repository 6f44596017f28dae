// Show the home view: the ways to start, the games, and the reviews that are kept.

/** @import { ListedGame, Message, State } from "./types" */

import { command } from "./actions.js";
import { element, part } from "./dom.js";
import { pickFile } from "./files.js";
import { go } from "./route.js";
import { openSheet } from "./sheet.js";
import { firstLine, runs } from "./text.js";

/** @type {Map<string, {drawn: string, card: HTMLElement}>} These are kept by id, as they are. */
let cards = new Map();

/** @param {State} state */
export function showLists({ live, finished, messages }) {
  const before = cards;
  cards = new Map();

  /**
   * Fill a list. A card that has not changed stays, with its focus and its picture.
   * @template {{id: string}} T
   * @param {string} selector
   * @param {T[]} items
   * @param {(item: T) => HTMLElement} draw
   */
  function fill(selector, items, draw) {
    const wanted = items.map((item) => {
      const [drawn, old] = [JSON.stringify(item), before.get(item.id)];
      const card = old?.drawn === drawn ? old.card : draw(item);
      cards.set(item.id, { drawn, card });
      return card;
    });
    const list = part(selector);
    for (const card of [...list.children]) if (!wanted.some((kept) => kept === card)) card.remove();
    for (const [place, card] of wanted.entries()) {
      if (list.children[place] !== card) list.insertBefore(card, list.children[place] ?? null);
    }
  }

  fill("#games", live, gameCard);
  fill("#finished", finished, gameCard);
  fill("#kept", messages.filter(isWorthKeeping), messageCard);
}

/** @param {Message} message */
const isWorthKeeping = ({ isReminder, exercise, picture, file }) =>
  !isReminder && !exercise && Boolean(picture || file);

/** @param {ListedGame} game */
function gameCard({ id, picture, players, state, terms }) {
  return card(
    () => go({ game: id }),
    picture,
    element("span", {}, ...runs(players)),
    element("span", {}, ...runs(state)),
    element("small", {}, terms),
  );
}

/** @param {Message} message */
function messageCard(message) {
  const title = element("span", {}, ...runs([["plain", firstLine(message.caption)]]));
  return card(() => openSheet(message), message.picture, title);
}

/**
 * @param {() => void} onclick
 * @param {string | null} picture
 * @param {HTMLElement[]} lines
 */
function card(onclick, picture, ...lines) {
  const image = picture ? element("img", { loading: "lazy", src: picture, alt: "" }) : "";
  return element("button", { onclick }, image, element("span", {}, ...lines));
}

for (const button of part("#starts").querySelectorAll("button")) {
  const { command: name, words } = button.dataset;
  // A double tap starts one game.
  button.onclick = (event) => event.detail < 2 && (name ? command(name, words) : pickFile());
}
