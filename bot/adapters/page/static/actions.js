// Send what the user asks for, and go where the answer leads.

/** @import { Form, Message, Reply } from "./types" */

import { expect } from "./arrivals.js";
import { encoded } from "./files.js";
import { forget, friend, me } from "./players.js";
import { current, go } from "./route.js";
import { post } from "./server.js";
import { uploads, words } from "./setup.js";
import { messageInView, openSheet } from "./sheet.js";
import { plainText } from "./text.js";
import { toast } from "./toast.js";

const LONGEST_TOAST = 120;

let sending = false;

/**
 * Send one form at a time and show its answer. Returns whether it passed without a toast.
 * @param {string} path
 * @param {Form} form
 * @param {typeof post} [deliver]
 */
export async function send(path, form, deliver = post) {
  if (sending) return false;
  sending = document.body.toggleAttribute("data-sending", true);
  try {
    const from = current();
    const settle = expect();
    const reply = await deliver(path, form);
    if (reply.forgotten) forget(reply.forgotten);
    if (current() === from) await follow(reply, form);
    else toast(reply.toast);
    settle(!(reply.message || reply.game || reply.played));
    return !reply.toast;
  } finally {
    sending = document.body.toggleAttribute("data-sending", false);
  }
}

/**
 * @param {string} name
 * @param {string} [rest] These words follow it.
 */
export function command(name, rest = "") {
  const form = { sender: me(), friend: friend(), table: current().game, name, words: rest };
  return send("/commands", form);
}

/** @param {File} file */
export function upload(file) {
  return send("/uploads", { sender: me() }, async (path, form) => {
    if (file.size > uploads.largest) return { toast: uploads.refusal };
    const content = await encoded(file);
    return content === null ? { toast: words.unreadable } : post(path, { ...form, content });
  });
}

/**
 * @param {Reply} reply
 * @param {Form} form
 */
async function follow({ toast: text, message, game }, form) {
  const lastWord = message && isLastWord(message) ? plainText(message.caption) : "";
  // A posted message is edited a moment after its button is pressed, so it stays open.
  const answered = form.message && !text && !messageInView()?.posted;
  if (game) go({ game, sheet: "" });
  else if (message && !lastWord) await openSheet(message);
  else if (lastWord || answered) go({ sheet: "" });
  toast(text || lastWord);
}

/**
 * Say whether a message only acknowledges a press, and so needs no sheet to be dismissed.
 * @param {Message} message
 */
function isLastWord(message) {
  const bare = !message.buttons.length && !message.picture && !message.file;
  const short = plainText(message.caption).length <= LONGEST_TOAST;
  return bare && short && message.id === messageInView()?.id;
}
