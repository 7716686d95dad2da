/** Draws a player's emblem, as the tag `emblem` does. */

import { picture } from "./cards.js";

/** @param {string} name */
export function emblemOf(name) {
  let sum = 0;
  for (const letter of name) sum = (sum * 31 + (letter.codePointAt(0) ?? 0)) % 65521;
  return { sign: sum % 7, hue: ((sum * 5) % 12) * 30 };
}

/** A picture to put before the name. Screen readers skip it. @param {string} name */
export function emblem(name) {
  const { sign, hue } = emblemOf(name);
  const svg = picture({ sign: `emblem-${sign}` }, "-50 -50 100 100");
  svg.setAttribute("class", "emblem");
  svg.setAttribute("fill", `oklch(53% 0.13 ${hue})`);
  return svg;
}
