/** The hearts of a game with lives, on its page, on TV and in a race. */

import { drawLives } from "../shared/lives.js";
import { swell } from "./board/motion.js";
import { isBlocked } from "./states.js";

/**
 * Draws a state's lives, and points out a heart that is at stake or has just been lost.
 *
 * @param {Element} parent
 * @param {import("./states.js").BoardState} state
 */
export function showHearts(parent, state) {
  const full = [...parent.querySelectorAll(".lives > :not(.lost)")];
  drawLives(parent, state.lives);
  parent.querySelector(".lives")?.classList.toggle("is-at-stake", isBlocked(state));
  full.filter((heart) => heart.matches(".lost")).forEach(swell);
}
