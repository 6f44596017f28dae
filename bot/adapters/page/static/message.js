// Draws a message. Every word of it goes in as text, never as markup.

import words from "./words.js";

const TAGS = { plain: "span", bold: "strong", code: "code", name: "bdi" };
const MARKS = new Map([
  ["⚪", "mark white"],
  ["⚫", "mark black"],
]);
const BLANK_LINE = "\n\n";

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

const link = (href, text, className = "") =>
  element("a", { href, className, target: "_blank", rel: "noreferrer" }, text);

function span(kind, text) {
  if (kind === "link") return link(text, text);
  return element(TAGS[kind], {}, ...(kind === "plain" ? marked(text) : [text]));
}

function image({ picture, alt, file }) {
  if (file?.plays) return element("img", { src: file.url, alt: words.animation });
  return picture && element("img", { src: picture, alt });
}

export const plainText = (message) => message.caption.map((run) => run.text).join("");

/** Without a colour emoji font the two marks look swapped on a dark page, so they are drawn. */
function marked(text) {
  return text
    .split(/([⚪⚫])/)
    .map((part) => (MARKS.has(part) ? element("span", { className: MARKS.get(part) }, part) : part));
}

/** The caption in paragraphs, so that the buttons can stand right after the first. */
export function caption(message) {
  const runs = [];
  for (const { kind, text } of message.caption) {
    if (kind === "plain" && runs.at(-1)?.kind === kind) runs.at(-1).text += text;
    else runs.push({ kind, text });
  }
  const nodes = [element("span", {})];
  for (const { kind, text } of runs) {
    const parts = kind === "plain" ? text.split(BLANK_LINE) : [text];
    for (const [place, part] of parts.entries()) {
      if (place) nodes.push(BLANK_LINE, element("span", {}));
      nodes.at(-1).append(span(kind, part));
    }
  }
  return nodes;
}

/** A place on the page that shows one message at a time. */
export class Frame {
  message = null;
  #root;
  #onPress;
  #lastPressed = null;
  #drawn = Promise.resolve();

  constructor(root, onPress) {
    this.#root = root;
    this.#onPress = onPress;
  }

  /** Picture, caption and buttons change together, once the picture is ready to be seen. */
  show(message) {
    if (message.id !== this.message?.id || message.revision !== this.message.revision) {
      this.message = message;
      this.#drawn = this.#draw(message);
    }
    return this.#drawn;
  }

  async #draw(message) {
    const picture = image(message);
    const whole = !picture || (await picture.decode().then(() => true, () => false));
    if (this.message !== message) return this.#drawn;

    const [holder, text, keys] = [".picture", ".caption", ".keys"].map((part) =>
      this.#root.querySelector(part),
    );
    const focused = keys.contains(document.activeElement) && document.activeElement;
    if (whole) holder.replaceChildren(...(picture ? [picture] : []));
    else this.message = { ...message, revision: null }; // so that the next event tries again
    text.replaceChildren(...caption(message));
    text.scrollTop = 0;
    keys.replaceChildren(
      ...message.buttons.map((row) =>
        element("div", {}, ...row.map((key) => this.#button(message, key))),
      ),
    );
    if (message.file) {
      const { url, name } = message.file;
      keys.prepend(element("a", { className: "download", href: url, download: name }, `↓ ${name}`));
    }
    if (!focused) return;
    // In a game the group takes the focus: a key held down must not play the next turn.
    const buttons = message.isGame ? [] : [...keys.querySelectorAll("button")];
    const again = buttons.find(({ textContent }) => textContent === focused.textContent);
    (again ?? keys).focus({ preventScroll: true });
  }

  #button(message, key) {
    if (key.url) return link(key.url, key.label, "link");
    const onclick = (event) => {
      // By the second half of a double tap, the next player's buttons are under the finger.
      // Pages, though, may be turned as fast as one likes.
      const paging = !message.isGame && key.label === this.#lastPressed;
      if (event.detail === 2 && !paging) return;
      this.#lastPressed = key.label;
      this.#onPress(message, key);
    };
    const owner = key.by || message.awaits;
    const title = owner && filled(words.owner, { who: owner });
    return element("button", { className: key.style, title, onclick }, key.label);
  }
}
