/** Celebrates a win: the face cards bounce, and confetti falls. */

import { findBoard } from "./board/board.js";
import { prefersReducedMotion } from "./board/motion.js";
import { append, find } from "../shared/dom.js";

/** These are in clockwise order. */
const EDGE_CELLS = [0, 1, 2, 3, 7, 11, 15, 14, 13, 12, 8, 4];

/** @param {GameView} view */
export function addCelebration(view) {
  let before = view.shown;
  view.on("show", (state) => {
    // Jumping to the end of a replay is no new win.
    const justWon = state.phase === "won" && before.phase !== "won" && before.stock <= 1;
    before = state;
    if (!justWon || state.demo || prefersReducedMotion()) return;
    bounceCards(view.element);
    throwConfetti(findBoard(view.element).getBoundingClientRect());
  });
}

/** @param {Element} root */
function bounceCards(root) {
  const frames = [{}, { transform: "translateY(-9%) scale(1.12) rotate(-3deg)" }, {}];
  [...EDGE_CELLS, ...EDGE_CELLS].forEach((cell, index) => {
    const piece = find(`[data-cell="${cell}"] > .piece:not(.is-leaving)`, root);
    piece.animate(frames, { duration: 520, delay: 200 + 70 * index, easing: "ease-in-out" });
  });
}

/** @param {DOMRect} board */
export function throwConfetti({ x, y, width, height }) {
  for (let index = 0; index < 64; index++) {
    // The variation selector stops phones from drawing the suits as emoji.
    const confetti = append(find("#confetti"), "span", {
      textContent: `${"♠♥♣♦"[index % 4]}\ufe0e`,
    });
    const angle = Math.random() * 2 * Math.PI;
    const reach = (0.25 + Math.random() * 0.6) * height;
    const spin = Math.random() * 720 - 360;
    const at = (/** @type {number} */ out, /** @type {number} */ fall) =>
      `translate(${x + width / 2 + Math.cos(angle) * reach * out}px,
        ${y + height / 2 + Math.sin(angle) * reach * out + fall}px) rotate(${spin * out}deg)`;
    const frames = [
      { transform: `${at(0, 0)} scale(0.2)`, opacity: 1, easing: "cubic-bezier(0.1, 0.8, 0.4, 1)" },
      { transform: `${at(1, 0)} scale(1)`, opacity: 1, offset: 0.4, easing: "ease-in" },
      { transform: `${at(1.2, height / 2)} scale(0.8)`, opacity: 0 },
    ];
    const timing = { duration: 1800 + Math.random() * 900, delay: 200 + (index % 3) * 260 };
    confetti.animate(frames, timing).onfinish = () => confetti.remove();
  }
}
