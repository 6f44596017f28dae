// The two people at this screen, and which of them I am. Only they ever change that.

import { filled, find, part } from "./dom.js";
import { defaultNames, words } from "./setup.js";

const first = find("#first", HTMLInputElement);
const second = find("#second", HTMLInputElement);
const chooser = find("#speaker", HTMLSelectElement);

/** @param {string} name */
const letters = (name) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\p{Z}\p{C}]/gu, "");

/**
 * Return two different names, whatever the fields hold.
 * @returns {[string, string]}
 */
export function names() {
  const one = letters(first.value) ? first.value.trim() : defaultNames[0];
  const other = letters(second.value) ? second.value.trim() : defaultNames[1];
  return [one, letters(one) === letters(other) ? `${[...other].slice(0, 20).join("")} (2)` : other];
}

export const me = () => names()[chooser.value === "second" ? 1 : 0];
export const friend = () => names()[chooser.value === "second" ? 0 : 1];

/** @param {string} name */
export const otherThan = (name) => (letters(name) === letters(me()) ? friend() : me());

/** @param {() => void} listener */
export function onRename(listener) {
  part("#names").addEventListener("change", listener);
}

/** @param {string} name This person has asked to be forgotten, so this browser forgets too. */
export function forget(name) {
  for (const field of [first, second]) {
    if (letters(field.value) !== letters(name)) continue;
    field.value = "";
    field.dispatchEvent(new Event("input"));
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

function introduce() {
  const both = names();
  for (const [seat, option] of [...chooser.options].entries()) option.text = both[seat] ?? "";
  const isolated = { first: `\u2068${both[0]}\u2069`, second: `\u2068${both[1]}\u2069` };
  part("#friend-hint").textContent = filled(words.sharing, isolated);
}

first.placeholder = defaultNames[0];
second.placeholder = defaultNames[1];
for (const field of [first, second, chooser]) {
  // With storage blocked, the choices last as long as the tab.
  try {
    field.value = localStorage.getItem(field.id) ?? field.value;
    field.addEventListener("input", () => localStorage.setItem(field.id, field.value));
  } catch {}
  field.addEventListener("input", introduce);
}
introduce();
