// Find and make elements. Every word goes in as text, never as markup.

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}`);
  return found;
}

/** @param {string} selector */
export const part = (selector) => find(selector, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} text
 * @param {Record<string, string>} values
 */
export const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "");

/**
 * Keep `data-more` on a box while it can be scrolled further, so that its style can show that.
 * Returns the check, for use when the content changes.
 * @param {HTMLElement} box
 */
export function markOverflow(box) {
  function check() {
    const right = box.scrollWidth - box.clientWidth - box.scrollLeft;
    const below = box.scrollHeight - box.clientHeight - box.scrollTop;
    box.toggleAttribute("data-more", Math.max(right, below) > 4);
  }
  box.addEventListener("scroll", check, { passive: true });
  new ResizeObserver(check).observe(box);
  document.fonts.ready.then(check);
  return check;
}
