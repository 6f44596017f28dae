// The two people at this keyboard, and which of them is typing.

import { filled } from "./message.js";
import words from "./words.js";

const DEFAULTS = [1, 2].map((n) => filled(words.player, { n }));
const fields = ["first", "second"].map((id) => document.getElementById(id));
const speakerField = document.getElementById("speaker");

const letters = (name) => name.normalize("NFKC").toLowerCase().replace(/[\p{Z}\p{C}]/gu, "");
const same = (one, another) => letters(one) === letters(another);

/** Two different names, whatever the fields hold. */
export function names() {
  const [first, second] = fields.map(({ value }, seat) =>
    letters(value) ? value.trim() : DEFAULTS[seat],
  );
  return [first, same(first, second) ? `${[...second].slice(0, 20).join("")} (2)` : second];
}

export function otherThan(name) {
  const [first, second] = names();
  return same(name, first) ? second : first;
}

export const speaker = () => speakerField.value;

/** Hand the keyboard over. A game may have begun under other names than today's. */
export function handOver({ awaits = "", players = [] } = {}) {
  const [first] = names();
  const holder = awaits || players.find((name) => same(name, first)) || players[0] || first;
  const offered = [holder, ...players, ...names()].filter(
    (name, place, all) => all.findIndex((each) => same(each, name)) === place,
  );
  speakerField.replaceChildren(...offered.map((name) => new Option(name)));
}

function introduce() {
  const [first, second] = names().map((name) => `\u2068${name}\u2069`);
  document.getElementById("friend-hint").textContent = filled(words.sharing, { first, second });
  handOver();
}

function remembered(field) {
  try {
    return localStorage.getItem(field.id) ?? "";
  } catch {
    return "";
  }
}

function remember(field) {
  try {
    localStorage.setItem(field.id, field.value);
  } catch {
    // With storage blocked, the names last as long as the tab.
  }
}

for (const [seat, field] of fields.entries()) {
  field.placeholder = DEFAULTS[seat];
  field.value = remembered(field);
  field.addEventListener("input", () => {
    remember(field);
    introduce();
  });
}
introduce();
