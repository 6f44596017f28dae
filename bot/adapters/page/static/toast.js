// Say one line for a few seconds, without taking any tap.

import { part } from "./dom.js";

const line = part("#toast");
let timer = 0;

/** @param {string} text An empty one clears it. */
export function toast(text) {
  clearTimeout(timer);
  // Behind an open sheet it would be dimmed, and hidden from screen readers.
  const question = document.querySelector("#sheet[open] #question");
  const parent = question?.parentNode ?? document.querySelector("#menu[open]") ?? document.body;
  if (line.parentNode !== parent) parent.insertBefore(line, question);
  line.textContent = text;
  if (text) timer = setTimeout(toast, 3000 + 40 * text.length, "");
}
