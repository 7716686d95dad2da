/** Draws lives as three hearts, like the template shared/lives.html. */

import { append } from "./dom.js";
import { format, gettext } from "./i18n.js";

export const LIVES = 3;

/** Lives as they are spoken: "2 of 3 lives". @param {number} lives */
export function livesName(lives) {
  return format(gettext("{lives} of 3 lives"), { lives });
}

/**
 * Shows the hearts in `parent`, after its other content. Hearts that it already has are updated.
 *
 * @param {Element} parent
 * @param {number | null} lives null, as under rules without lives, takes the hearts away
 */
export function drawLives(parent, lives) {
  /** @type {HTMLElement | null} */
  let hearts = parent.querySelector(":scope > .lives");
  if (lives === null) return hearts?.remove();
  hearts ??= append(parent, "span", { className: "lives", role: "img" });
  const name = livesName(lives);
  if (hearts.title === name) return;
  hearts.title = hearts.ariaLabel = name;
  for (let index = 0; index < LIVES; index++) {
    (hearts.children[index] ?? append(hearts, "i")).classList.toggle("lost", index >= lives);
  }
}
