// Show one table: its card until it begins, and then the touch board with the move buttons.

/**
 * @import { View } from "/touch/types.js"
 * @import { Card, Key } from "./types"
 */

import { applyLook } from "/touch/look.js";
import { LiveTable } from "/touch/table.js";
import { send } from "./actions.js";
import { dismissReminder } from "./arrivals.js";
import { element, find, part } from "./dom.js";
import { Keys } from "./keys.js";
import { me, otherThan } from "./players.js";
import { go } from "./route.js";
import { ask } from "./server.js";
import { paragraphs } from "./text.js";
import { toast } from "./toast.js";

const root = part("#table");
const details = find("#details", HTMLDetailsElement);
const keys = new Keys(part("#panel .keys"), press, { pagesTurn: false });

let shown = "";
/** @type {LiveTable | null} */
let live = null;
let requests = 0;
let wasOver = false;

/** @param {string} id This is the table that the address names, or is empty. */
export function showGame(id) {
  if (id === shown) return;
  shown = id;
  live?.destroy();
  live = null;
  root.className = "";
  part("#live").replaceChildren();
  part("#panel .caption").replaceChildren();
  keys.show([]);
  scrollTo(0, 0);
  refreshGame();
}

/** Read a card again, which may have begun meanwhile. A game that has begun keeps up by itself. */
export async function refreshGame() {
  const [id, request] = [shown, ++requests];
  if (!id || live) return;
  /** @type {{found?: {card: Card | null}, trouble: string, gone?: boolean}} */
  const { found, trouble, gone } = await ask(`/games/${encodeURIComponent(id)}`);
  if (request !== requests) return;
  if (found?.card) showCard(found.card);
  else if (found) begin(id);
  else if (gone) {
    go({ game: "" });
    toast(trouble);
  }
}

/** Have the board read its player's preferences again, which a command may have changed. */
export const reloadPreferences = () => live?.session.prefer({});

/** @param {Card} card */
function showCard({ caption, buttons, picture }) {
  const holder = part("#table .picture");
  if (holder.querySelector("img")?.getAttribute("src") !== picture) {
    holder.replaceChildren(element("img", { src: picture, alt: "" }));
  }
  setMode("card");
  part("#panel .caption").replaceChildren(...paragraphs(caption));
  // A challenge that names nobody is answered by whoever did not make it.
  const guest = otherThan(buttons.flat().find(({ by }) => by)?.by ?? "");
  keys.show(buttons.map((row) => row.map((key) => ({ ...key, by: key.by || guest }))));
}

/** @param {string} table */
function begin(table) {
  part("#table .picture").replaceChildren();
  setMode("playing");
  keys.show([]);
  const onReplay = () => keys.show([]);
  live = new LiveTable(part("#live"), { table, name: me() }, { onView, onReplay });
}

/** @param {"card" | "playing"} mode */
function setMode(mode) {
  root.className = mode;
  details.open = mode === "card";
  part("#panel .keys").classList.toggle("strip", mode === "playing");
}

/** @param {View} view */
function onView({ table, chat, players, board, choices, extras, over }) {
  if (table !== shown) {
    // Rematch was pressed, and the board has gone on to it.
    shown = table;
    go({ game: table });
  }
  applyLook(document.body, board.look);
  // A reminder must not stand over the result.
  if (over && !wasOver) dismissReminder();
  wasOver = over;
  const onTheBoard = new Set([...choices, ...extras].map(({ data }) => data));
  /** @param {number | null} seat */
  const owner = (seat) => (over || seat === null ? "" : (players[seat]?.name ?? ""));
  const rows = (chat?.buttons ?? []).map((row) =>
    row
      .filter(({ data }) => !onTheBoard.has(data))
      .map(({ seat, ...key }) => ({ ...key, by: owner(seat ?? board.turn) })),
  );
  keys.show(rows.filter((row) => row.length));
  part("#panel .caption").replaceChildren(...paragraphs(chat?.caption ?? []));
}

/** @param {Key} key */
async function press({ by, data }) {
  await send("/presses", { sender: by || me(), table: shown, data });
  // Turning the tips off changes no table, so the board would not hear of it.
  if (data.includes(":notips:")) reloadPreferences();
  await refreshGame();
}
