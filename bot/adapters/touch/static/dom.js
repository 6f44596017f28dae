// Builds elements. Words always go in as text, never as markup.

/** @import { Box, Button, Text } from "./types.js" */

const TAGS = new Map([
  ["bold", "strong"],
  ["code", "code"],
  ["name", "bdi"],
]);
const MARKS = ["⚪", "⚫"];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {string} className
 * @param {(event: MouseEvent) => void} onClick
 */
export function control(label, className, onClick) {
  const button = element("button", { type: "button", class: `control ${className}` }, label);
  button.onclick = onClick;
  return button;
}

/**
 * Make one of the server's buttons. It ignores the second half of a double tap, by which time
 * another button may be under the finger.
 * @param {Button} button
 * @param {(button: Button) => void} onPress
 */
export const serverControl = (button, onPress) =>
  control(button.label, button.style, (event) => event.detail < 2 && onPress(button));

/** @param {number} seat */
export const token = (seat) => element("span", { class: `token side-${seat}` });

/**
 * Turn the server's text into nodes. The sides' marks are drawn, as few fonts have them in colour.
 * @param {Text} text
 */
export function spans(text) {
  return text.flatMap(([kind, words]) => {
    const tag = TAGS.get(kind);
    if (tag) return [Object.assign(document.createElement(tag), { textContent: words })];
    return words.split(/([⚪⚫]|\b[1-6]-[1-6]\b)/).map((part, index) => {
      if (MARKS.includes(part)) return token(MARKS.indexOf(part));
      return index % 2 ? unbroken(part) : part;
    });
  });
}

/**
 * Keep a roll such as 5-5 on one line, as a browser would break it at the hyphen.
 * @param {string} roll
 */
function unbroken(roll) {
  const made = element("span", {}, roll);
  made.style.whiteSpace = "nowrap";
  return made;
}

/** @param {Text} text */
export const plain = (text) =>
  text.map(([kind, words]) => (kind === "plain" ? words.replace(/[⚪⚫] ?/g, "") : words)).join("");

/**
 * Lay an element over a box of the board.
 * @template {HTMLElement} Placed
 * @param {Placed} target
 * @param {Box} box
 * @param {number} size The board is this wide, in the units of the box.
 */
export function cover(target, [left, top, right, bottom], size) {
  const sides = { left, top, width: right - left, height: bottom - top };
  for (const [name, length] of Object.entries(sides)) {
    target.style.setProperty(name, `${(100 * length) / size}%`);
  }
  return target;
}

/**
 * Return the box of that size around a spot.
 * @param {[number, number]} spot
 * @param {number} width
 * @returns {Box}
 */
export const around = ([x, y], width, height = width) => [
  x - width / 2,
  y - height / 2,
  x + width / 2,
  y + height / 2,
];

/** Say whether things should jump and not move: by the user's wish, or as nobody is looking. */
export const isStill = () =>
  document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
