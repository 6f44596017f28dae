// What is in view, and what each control sends.

import { encoded, onFile, pickFile } from "./files.js";
import { Frame, caption, element, plainText } from "./message.js";
import { handOver, names, otherThan, speaker } from "./players.js";
import { follow, post } from "./server.js";
import words from "./words.js";

const LONGEST_TOAST = 120;
const LATE_MS = 700;

const $ = (id) => document.getElementById(id);
const table = new Frame($("table"), pressOnTable);
const sheet = new Frame($("sheet"), pressOnSheet);
const cameFrom = new Map(); // by a message's id, the game that was in view when it arrived

let chat = null;
let inView = null; // the id of the message on the table, or null at home
let asker = ""; // whom the sheet answers
let sending = false;
let toastTimer;
let echoing = false;
let pressedAt = Infinity; // the revision at which a board that awaits nobody was pressed

/** A board may be written out in words, and still belongs on the table. */
const isBoard = ({ picture, isGame }) => Boolean(picture || isGame);

async function onChat(next) {
  const known = chat && new Set(chat.messages.map(({ id }) => id));
  const fresh = next.messages.filter(({ id }) => !known?.has(id));
  // A review may begin as a note on its progress, and get its picture later.
  const boards = new Set(chat?.messages.filter(isBoard).map(({ id }) => id));
  const origin = inView && (gameBehind(table.message)?.id ?? inView);
  for (const { id } of fresh) cameFrom.set(id, origin);
  if (!chat) $("menu").replaceChildren(...next.menu.flatMap(menuItems));
  chat = next;
  $("offline").hidden = true;
  if (echoing) toast("");

  const board = chat.messages.find((each) => isBoard(each) && !boards.has(each.id));
  const note = known && fresh.find((each) => !isBoard(each));
  const onSheet = $("sheet").open && chat.messages.find(({ id }) => id === sheet.message.id);
  if (board) $("sheet").close();
  // Rematch on a finished board takes effect on another message.
  const sequel = chat.messages.find((each) => each !== note && each.revision > pressedAt);
  await view((board ?? sequel)?.id ?? inView);
  // The note may have moved on while the table was drawn.
  const latest = chat.messages.find((each) => each.id === note?.id && !isBoard(each));
  if (latest) await openSheet(latest, speaker());
  else if (onSheet && !board) await sheet.show(onSheet);
  if (chat === next) document.body.dataset.revision = next.revision;
}

async function view(id) {
  const message = chat.messages.find((each) => each.id === id);
  const before = inView && table.message;
  inView = message?.id ?? null;
  pressedAt = Infinity;
  if (message?.id !== before?.id || message?.awaits !== before?.awaits) handOver(message);
  if (message) await table.show(message);
  else $("games").replaceChildren(...chat.messages.map(gameCard));
  if (inView !== (message?.id ?? null)) return;

  const arriving = $(message ? "table" : "home").hidden;
  $("table").hidden = $("go-home").hidden = !message;
  $("home").hidden = Boolean(message);
  $("go-back").hidden = !gameBehind(message);
  $("earlier").hidden = !chat.messages.length;
  if (!arriving) return;
  $(message ? "panel" : "invitation").append($("box"));
  $("words").placeholder = message ? words.typeMove : words.typeCommand;
  scrollTo(0, 0);
  if (message) $("table").querySelector(".keys").focus({ preventScroll: true });
}

/** Where a review leads back to: the game that it came from, or else the latest. */
function gameBehind(message) {
  if (!message || message.isGame) return null;
  const games = chat.messages.filter(({ isGame }) => isGame);
  return games.find(({ id }) => id === cameFrom.get(message.id)) ?? games[0];
}

function gameCard(message) {
  const { id, picture } = message;
  return element(
    "button",
    { onclick: () => view(id) },
    picture ? element("img", { loading: "lazy", src: picture, alt: "" }) : "",
    element("span", { className: "caption" }, ...caption(message)),
  );
}

function menuItems({ name, summary, needsWords }) {
  function onclick() {
    $("menu").hidePopover();
    if (!needsWords) return command(speaker(), name);
    $("words").value = `/${name} ${$("words").value.replace(/^\/\S*\s*/, "")}`;
    $("words").focus();
  }
  const typed = element("code", {}, `/${name}`);
  const item = element("button", { className: "quiet", onclick }, summary, typed);
  if (name !== "review") return [item];
  function pick() {
    $("menu").hidePopover();
    pickFile();
  }
  return [item, element("button", { className: "quiet", onclick: pick }, words.reviewFile)];
}

function toast(text) {
  clearTimeout(toastTimer);
  echoing = false;
  // Behind an open sheet it would be dimmed, and hidden from screen readers.
  const parent = $("sheet").open ? $("sheet") : document.body;
  if ($("toast").parentNode !== parent) parent.append($("toast"));
  $("toast").textContent = text;
  if (text) toastTimer = setTimeout(toast, 3000 + 40 * text.length, "");
}

/** Say what a press did, but only while the board is slow to show it. */
function echo(text) {
  echoing = true;
  toastTimer = setTimeout(() => {
    toast(text);
    echoing = true;
  }, LATE_MS);
}

async function openSheet(message, sender) {
  asker = sender;
  await sheet.show(message);
  if (!$("sheet").open) $("sheet").showModal();
}

/** Whether a message only acknowledges a press, and so needs no sheet to be dismissed. */
function isLastWord(message) {
  const bare = !message.buttons.length && !message.picture && !message.file;
  return bare && message.id === sheet.message?.id && plainText(message).length <= LONGEST_TOAST;
}

/** Send one form at a time and show its answer. Returns whether it passed without a toast. */
async function send(path, form, deliver = post) {
  if (sending) return false;
  document.body.dataset.sending = sending = true;
  try {
    const before = chat;
    const { toast: text, echo: done, message } = await deliver(path, form);
    const lastWord = message && isLastWord(message);
    if (message && !lastWord) await openSheet(message, form.sender);
    else if (lastWord || (!text && form.message === sheet.message?.id)) $("sheet").close();
    toast(text || (lastWord ? plainText(message) : ""));
    if (done && !text && !message && chat === before) echo(done);
    return !text;
  } finally {
    document.body.dataset.sending = sending = false;
  }
}

function command(sender, name, rest = "") {
  const named = name === "play" ? otherThan(sender) : null;
  return send("/commands", { sender, name, words: rest, named, message: inView ?? "" });
}

function upload(file) {
  return send("/uploads", { sender: speaker(), message: "" }, async (path, form) => {
    if (chat && file.size > chat.uploads.largest) return { toast: chat.uploads.refusal };
    const content = await encoded(file);
    if (content === null) return { toast: words.unreadable };
    return post(path, { ...form, content });
  });
}

function pressOnTable(message, key) {
  // On an open challenge, the buttons that are not its owner's are for the other player.
  const owner = message.buttons.flat().find(({ by }) => by)?.by;
  const sender = key.by || message.awaits || (owner ? otherThan(owner) : speaker());
  if (!message.awaits) pressedAt = chat.revision;
  return send("/presses", { sender, message: message.id, data: key.data });
}

function pressOnSheet(message, key) {
  const sender = key.by || message.awaits || asker;
  return send("/presses", { sender, message: message.id, data: key.data });
}

$("box").onsubmit = async (event) => {
  event.preventDefault();
  const typed = $("words").value;
  if (!typed.trim()) return;
  const [, name = "move", rest] = typed.trim().match(/^(?:\/(\S*)\s*)?(.*)$/s);
  // A refused move stays in the box, to be corrected.
  const passed = await command(speaker(), name.toLowerCase(), rest);
  if (passed && $("words").value === typed) $("words").value = "";
};
$("play-bot").onclick = (event) => event.detail < 2 && command(names()[0], "bot");
$("play-friend").onclick = (event) => event.detail < 2 && command(names()[0], "play");
$("learn").onclick = () => command(names()[0], "learn");
$("leaderboard").onclick = () => command(names()[0], "top");
$("review-file").onclick = pickFile;
$("go-back").onclick = () => view(gameBehind(table.message)?.id);
$("go-home").onclick = () => view(null);
$("close-sheet").onclick = () => $("sheet").close();
$("sheet").onclick = (event) => {
  if (event.target === $("sheet") && event.detail < 2) $("sheet").close();
};

onFile(upload);
follow(onChat, () => ($("offline").hidden = false));
