// Dresses an element in one of the renderer's themes, through CSS variables.

import { palettes, sprites } from "./setup.js";

/**
 * @param {HTMLElement} target
 * @param {string} look
 */
export function applyLook(target, look) {
  if (target.dataset.look === look) return;
  target.dataset.look = look;
  for (const [name, colour] of Object.entries(palettes[look] ?? {})) {
    target.style.setProperty(`--${name}`, `rgb(${colour.join(" ")})`);
  }
  for (const name of sprites) {
    const address = `/touch/art/${look}/${name}.webp`;
    target.style.setProperty(`--${name}`, `url("${address}")`);
    // Otherwise the first throw of the opponent's dice would wait for its picture.
    new Image().src = address;
  }
}
