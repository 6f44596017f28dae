// Set the server's runs of text as elements.

/** @import { Text } from "./types" */

import { element } from "./dom.js";

/** @type {Record<string, "strong" | "code" | "bdi">} */
const TAGS = { bold: "strong", code: "code", name: "bdi" };
/** @type {Record<string, string>} */
const MARKS = { "⚪": "mark white", "⚫": "mark black" };
const BLANK_LINE = "\n\n";

/**
 * @param {string} href
 * @param {string} label
 */
export const link = (href, label) =>
  element("a", { href, className: "link", target: "_blank", rel: "noreferrer" }, label);

/** @param {Text} text */
export const plainText = (text) => text.map(([, words]) => words).join("");

/** @param {Text} text */
export const firstLine = (text) => plainText(text).split("\n")[0] ?? "";

/** @param {Text} text */
export const runs = (text) => text.map(([kind, words]) => run(kind, words));

/**
 * Set a caption in paragraphs, which its style can space and order.
 * @param {Text} text
 */
export function paragraphs(text) {
  /** @type {Text} */
  const joined = [];
  for (const [kind, words] of text) {
    const last = joined.at(-1);
    if (kind === "plain" && last?.[0] === kind) last[1] += words;
    else joined.push([kind, words]);
  }
  let paragraph = element("span", {});
  /** @type {(Node | string)[]} */
  const nodes = [paragraph];
  for (const [kind, words] of joined) {
    for (const [place, piece] of (kind === "plain" ? words.split(BLANK_LINE) : [words]).entries()) {
      if (place) {
        paragraph = element("span", {});
        nodes.push(BLANK_LINE, paragraph);
      }
      if (piece) paragraph.append(run(kind, piece));
    }
  }
  return nodes;
}

/**
 * @param {string} kind
 * @param {string} words
 */
function run(kind, words) {
  if (kind === "link") return link(words, words);
  const tag = TAGS[kind];
  return tag ? element(tag, {}, words) : element("span", {}, ...marked(words));
}

/**
 * Without a colour emoji font the two marks look swapped on a dark page, so they are drawn.
 * @param {string} words
 */
function marked(words) {
  return words
    .split(/([⚪⚫])/)
    .map((piece, place) =>
      place % 2 ? element("span", { className: MARKS[piece] }, piece) : piece,
    );
}
