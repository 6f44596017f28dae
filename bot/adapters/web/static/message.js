// Draws a message. Every word of it goes in as text, never as markup.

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
      nodes.at(-1).append(element(TAGS[kind], {}, ...(kind === "plain" ? marked(part) : [part])));
    }
  }
  return nodes;
}

/** A place on the page that shows one message at a time. */
export class Frame {
  message = null;
  #root;
  #onPress;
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
    const picture = message.picture && element("img", { src: message.picture, alt: message.alt });
    const whole = !picture || (await picture.decode().then(() => true, () => false));
    if (this.message !== message) return this.#drawn;

    const [holder, words, keys] = [".picture", ".caption", ".keys"].map((part) =>
      this.#root.querySelector(part),
    );
    const hadFocus = keys.contains(document.activeElement);
    if (whole) holder.replaceChildren(...(picture ? [picture] : []));
    else this.message = { ...message, revision: null }; // so that the next event tries again
    words.replaceChildren(...caption(message));
    keys.replaceChildren(
      ...message.buttons.map((row) =>
        element("div", {}, ...row.map((key) => this.#button(message, key))),
      ),
    );
    if (message.file) {
      const { url, name } = message.file;
      keys.prepend(element("a", { className: "download", href: url, download: name }, `↓ ${name}`));
    }
    // The group takes the focus, not a button: a key held down must not play the next turn.
    if (hadFocus) keys.focus({ preventScroll: true });
  }

  #button(message, key) {
    const onclick = (event) => {
      // By the second half of a double tap, the next player's buttons are under the finger.
      if (event.detail !== 2) this.#onPress(message, key);
    };
    const owner = key.by || message.awaits;
    const title = owner && `For ${owner}`;
    return element("button", { className: key.style, title, onclick }, key.label);
  }
}
