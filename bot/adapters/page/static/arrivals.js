// Handle what the app posts by itself, such as a review. It opens only while it is waited for.

/** @import { Message } from "./types" */

import { part } from "./dom.js";
import { current } from "./route.js";
import { openSheet } from "./sheet.js";
import { firstLine, plainText } from "./text.js";
import { toast } from "./toast.js";

const notice = part("#arrived");

/** @type {Set<string> | null} */
let known = null;
/** The user has asked for something that is still to come, and has done nothing since. */
let waiting = false;
/** @type {Message[] | null} These came while a request was under way, and may be its answer. */
let held = null;
/** @type {Message | null} This came when it was no longer waited for, and has not been opened. */
let unread = null;
let reminder = "";

/** Note that a request has begun. The result is called with whether more may come of it. */
export function expect() {
  waiting = true;
  held = [];
  return (/** @type {boolean} */ moreToCome) => {
    const arrived = held ?? [];
    held = null;
    waiting &&= moreToCome;
    arrived.forEach(receive);
  };
}

/**
 * @param {Message[]} messages These are all the posted ones.
 * @param {boolean} afterGap The page has not been listening, so a reminder may be stale.
 */
export async function noteMessages(messages, afterGap) {
  const fresh = messages.filter(({ id }) => known && !known.has(id));
  known = new Set(messages.map(({ id }) => id));
  offer(messages.find(({ id }) => id === unread?.id && id !== current().sheet) ?? null);
  for (const message of fresh) {
    if (!message.isReminder) await receive(message);
    else if (!afterGap) {
      reminder = plainText(message.caption);
      toast(reminder);
    }
  }
}

export function dismissReminder() {
  if (part("#toast").textContent === reminder) toast("");
}

/** @param {Message} message */
async function receive(message) {
  if (held) {
    held.push(message);
  } else if (waiting) {
    waiting = false;
    toast("");
    await openSheet(message);
  } else if (message.picture || message.file || message.buttons.length) {
    offer(message);
  } else {
    toast(firstLine(message.caption));
  }
}

/** @param {Message | null} message */
function offer(message) {
  unread = message;
  notice.hidden = !message;
  notice.title = message ? firstLine(message.caption) : "";
}

notice.onclick = () => {
  if (unread) openSheet(unread);
  offer(null);
};
for (const type of ["pointerdown", "keydown", "popstate", "visibilitychange"]) {
  addEventListener(type, () => (waiting = false), { capture: true });
}
