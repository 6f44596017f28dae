// What is in view, and what each control sends.

import { Frame, caption, element, plainText } from "./message.js";
import { handOver, names, otherThan, speaker } from "./players.js";
import { follow, post } from "./server.js";

const LONGEST_TOAST = 120;
const LATE_MS = 700;

const $ = (id) => document.getElementById(id);
const table = new Frame($("table"), pressOnTable);
const sheet = new Frame($("sheet"), pressOnSheet);

let chat = null;
let inView = null; // the id of the message on the table, or null at home
let asker = ""; // whom the sheet answers
let sending = false;
let toastTimer;
let echoing = false;
let pressedAt = Infinity; // the revision at which a board that awaits nobody was pressed

async function onChat(next) {
  const known = chat && new Set(chat.messages.map(({ id }) => id));
  const fresh = next.messages.filter(({ id }) => !known?.has(id));
  if (!chat) $("menu").replaceChildren(...next.menu.map(menuItem));
  chat = next;
  $("offline").hidden = true;
  if (echoing) toast("");

  const board = fresh.find(({ picture }) => picture);
  const note = known && fresh.find(({ picture }) => !picture);
  const onSheet = $("sheet").open && chat.messages.find(({ id }) => id === sheet.message.id);
  if (board) $("sheet").close();
  // Rematch on a finished board takes effect on another message.
  const sequel = chat.messages.find(({ revision }) => revision > pressedAt);
  await view((board ?? sequel)?.id ?? inView);
  if (note) await openSheet(note, speaker());
  else if (onSheet) await sheet.show(onSheet);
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
  $("earlier").hidden = !chat.messages.length;
  if (!arriving) return;
  $(message ? "panel" : "invitation").append($("box"));
  $("words").placeholder = message ? "Or type: 1-7 1-4" : "Or type: /help";
  scrollTo(0, 0);
  if (message) $("table").querySelector(".keys").focus({ preventScroll: true });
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

function menuItem({ name, summary, needsWords }) {
  function onclick() {
    $("menu").hidePopover();
    if (!needsWords) return command(speaker(), name);
    $("words").value = `/${name} `;
    $("words").focus();
  }
  const typed = element("code", {}, `/${name}`);
  return element("button", { className: "quiet", onclick }, summary, typed);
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
async function send(path, form) {
  if (sending) return false;
  document.body.dataset.sending = sending = true;
  try {
    const before = chat;
    const { toast: text, echo: done, message } = await post(path, form);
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

function command(sender, name, words = "") {
  const named = name === "play" ? otherThan(sender) : null;
  return send("/commands", { sender, name, words, named, message: inView ?? "" });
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
  const [, name = "move", words] = typed.trim().match(/^(?:\/(\S*)\s*)?(.*)$/s);
  // A refused move stays in the box, to be corrected.
  const passed = await command(speaker(), name.toLowerCase(), words);
  if (passed && $("words").value === typed) $("words").value = "";
};
$("play-bot").onclick = (event) => event.detail < 2 && command(names()[0], "bot");
$("play-friend").onclick = (event) => event.detail < 2 && command(names()[0], "play");
$("leaderboard").onclick = () => command(names()[0], "top");
$("go-home").onclick = () => view(null);
$("close-sheet").onclick = () => $("sheet").close();
$("sheet").onclick = (event) => {
  if (event.target === $("sheet") && event.detail < 2) $("sheet").close();
};

follow(onChat, () => ($("offline").hidden = false));
