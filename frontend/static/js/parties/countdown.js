/** The seconds that are left, inside a ring that runs down. It needs css/parties/shared.css. */

import { prefersReducedMotion } from "../play/board/motion.js";
import { append, setText } from "../shared/dom.js";

/** From this many seconds down, the ring changes its colour. */
export const URGENT_SECONDS = 3;

/**
 * Fills `element`, whose font size sets the size of the ring.
 *
 * @param {HTMLElement} element
 * @param {(seconds: number) => void} [onSecond] is called whenever the number changes
 */
export function createCountdown(element, onSecond) {
  element.classList.add("party-countdown");
  element.role = "timer";
  element.innerHTML =
    '<svg viewBox="0 0 40 40" aria-hidden="true"><circle r="18" cx="20" cy="20"/>' +
    '<circle r="18" cx="20" cy="20" pathLength="100"/></svg>';
  const ring = element.querySelectorAll("circle")[1];
  const number = append(element, "span");
  /** @type {Animation | undefined} */
  let running;
  let timer = 0;

  /** @param {number} end */
  function tick(end) {
    const left = Math.max(0, end - performance.now());
    const seconds = Math.ceil(left / 1000);
    if (number.textContent !== String(seconds)) onSecond?.(seconds);
    setText(number, String(seconds));
    element.classList.toggle("is-urgent", seconds <= URGENT_SECONDS);
    if (left) timer = setTimeout(tick, (left % 1000) + 1, end);
  }

  /** Leaves the ring without a number, as during a pause or without a connection. */
  function stop() {
    clearTimeout(timer);
    running?.cancel();
    element.classList.remove("is-urgent");
    setText(number, "");
  }

  /** @param {Pick<PartyState, "ends_in_ms" | "length_ms" | "paused">} state */
  function show({ ends_in_ms: left, length_ms: length, paused }) {
    element.classList.toggle("is-paused", paused);
    if (left === null || !length) return stop();
    clearTimeout(timer);
    running?.cancel();
    const easing = prefersReducedMotion() ? `steps(${Math.ceil(length / 1000)})` : "linear";
    const timing = { duration: length, delay: left - length, easing };
    running = ring.animate({ strokeDashoffset: [0, -100] }, { ...timing, fill: "both" });
    tick(performance.now() + left);
  }

  return { show, stop };
}
