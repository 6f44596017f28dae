// Show one message over the view: an answer, a lesson, a review.

/** @import { Exercise, Form, Message } from "./types" */

import { element, filled, find, markOverflow, part } from "./dom.js";
import { showExercise } from "./exercise.js";
import { Keys } from "./keys.js";
import { me } from "./players.js";
import { current, go } from "./route.js";
import { ask } from "./server.js";
import { words } from "./setup.js";
import { paragraphs, runs } from "./text.js";
import { toast } from "./toast.js";

const dialog = find("#sheet", HTMLDialogElement);
const caption = part("#sheet .caption");
const checkOverflow = markOverflow(caption);
const keys = new Keys(part("#sheet .keys"), ({ by, data }) => submit("/presses", { data }, by), {
  pagesTurn: true,
});

/** @type {Message | null} This is the newest one to be shown. */
let wanted = null;
/** @type {Message | null} This is the one whose buttons can be pressed. */
let drawn = null;
let drawing = Promise.resolve();
/** @type {(path: string, form: Form) => Promise<boolean>} */
let send = async () => false;

export const messageInView = () => (dialog.open ? drawn : null);

/** @param {typeof send} listener */
export function onSheetInput(listener) {
  send = listener;
}

/** @param {Message} message */
export function openSheet(message) {
  draw(message);
  go({ sheet: message.id });
  return drawing;
}

/**
 * Show the message that the address names, or none.
 * @param {string} id
 */
export async function showSheet(id) {
  if (!id) {
    wanted = drawn = null;
    showExercise(undefined);
    return dialog.close();
  }
  if (id === wanted?.id) return;
  /** @type {{found?: Message, trouble: string}} */
  const { found, trouble } = await ask(`/messages/${encodeURIComponent(id)}`);
  if (current().sheet !== id) return;
  if (found) return draw(found);
  go({ sheet: "" });
  toast(trouble);
}

/** @param {Message[]} messages These are the posted ones, which the app may have edited. */
export function refreshSheet(messages) {
  const newer = messages.find(
    ({ id, revision }) => id === wanted?.id && revision > wanted.revision,
  );
  return newer ? draw(newer) : drawing;
}

/** @param {Message} message */
function draw(message) {
  wanted = message;
  drawing = drawWhenReady(message);
  return drawing;
}

/**
 * Change the picture, the caption and the buttons together, once the picture can be seen.
 * @param {Message} message
 */
async function drawWhenReady(message) {
  const player = message.awaits || me();
  const address = message.exercise && `${message.exercise}?${new URLSearchParams({ player })}`;
  /** @type {Exercise | undefined} */
  const exercise = address ? (await ask(address)).found : undefined;
  const picture = exercise ? null : image(message);
  await picture?.decode().catch(() => {});
  if (wanted !== message) return;
  drawn = message;
  dialog.classList.toggle("pictured", Boolean(exercise || picture));
  dialog.classList.toggle("playable", Boolean(exercise));
  part("#sheet .picture").replaceChildren(...(picture ? [picture] : []));
  part("#sheet .keys").classList.toggle("strip", Boolean(exercise));
  part("#owner").textContent = filled(words.playingAs, { who: `\u2068${player}\u2069` });
  caption.replaceChildren(...paragraphs(message.caption));
  part("#question").replaceChildren(...runs(message.question));
  part("#download").replaceChildren(...(message.file ? [download(message.file)] : []));
  keys.show(message.buttons);
  if (!dialog.open) dialog.showModal();
  showExercise(exercise, (steps) => submit("/plays", { steps }));
  caption.scrollTop = 0;
  checkOverflow();
}

/** @param {Message} message */
function image({ picture, alt, file }) {
  if (file?.plays) return element("img", { src: file.url, alt: words.animation });
  return picture ? element("img", { src: picture, alt }) : null;
}

/** @param {{name: string, url: string}} file */
const download = ({ name, url }) =>
  element("a", { className: "download link", href: url, download: name }, `↓ ${name}`);

/**
 * @param {string} path
 * @param {object} fields
 * @param {string} [by] This is whose button it is, if it says.
 */
async function submit(path, fields, by) {
  return drawn
    ? send(path, { sender: by || drawn.awaits || me(), message: drawn.id, ...fields })
    : false;
}

part("#close-sheet").onclick = () => go({ sheet: "" });
dialog.onclick = (event) => {
  if (event.target === dialog && event.detail < 2) go({ sheet: "" });
};
dialog.onclose = () => {
  if (!dialog.open && drawn?.id === current().sheet) go({ sheet: "" });
};
