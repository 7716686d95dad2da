/** Sends a reaction from its button, and shows those that arrive. */

import { prefersReducedMotion } from "../play/board/motion.js";
import { append } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { getPreference } from "../shared/preferences.js";

const MAX_SHOWN = 8;
/** These match the server's rate limit, so that it seldom has to refuse. */
const [PAUSE_MS, BURST] = [2000, 3];
const SPOKEN_EVERY_MS = 10_000;

/**
 * The server refuses reactions while they could give cards away.
 *
 * @param {GameState} state
 * @param {PageOptions} options
 */
export function canReact(state, { reactions_need: field }) {
  return !field || state[field] !== null;
}

/**
 * @param {LiveSocket["send"]} send
 * @returns {(message: {reaction: string}) => void} shows a reaction that has arrived
 */
export function offerReactions(send) {
  const buttons = [...document.querySelectorAll("[data-reaction]")];
  const layer = append(document.body, "div", { className: "reaction-layer", ariaHidden: "true" });
  const liveRegion = append(document.body, "p", {
    className: "visually-hidden reaction-words",
    ariaLive: "polite",
  });
  let spent = 0;
  let spokenAt = -Infinity;

  /** @param {number} change */
  function spend(change) {
    spent += change;
    for (const button of buttons) button.ariaDisabled = String(spent >= BURST);
    if (change > 0 ? spent === 1 : spent > 0) setTimeout(spend, PAUSE_MS, -1);
  }

  for (const button of buttons) {
    const message = { type: "reaction", reaction: button.getAttribute("data-reaction") };
    button.addEventListener("click", () => spent < BURST && send(message) && spend(1));
  }

  return ({ reaction }) => {
    const button = buttons.find((each) => each.getAttribute("data-reaction") === reaction);
    if (!button || !getPreference("reactions") || layer.childElementCount >= MAX_SHOWN) return;
    const sign = append(layer, "span", { innerHTML: button.innerHTML });
    const [from, to] = [Math.random(), Math.random()].map((share) => `${-share * 2.5}rem`);
    const translate = prefersReducedMotion()
      ? [`${from} 0`, `${from} 0`]
      : [`${from} 4rem`, `${to} 0`];
    const frames = { translate, opacity: [0, 1, 1, 1, 0] };
    sign.animate(frames, { duration: 2400, easing: "ease-out" }).onfinish = () => sign.remove();

    if (performance.now() - spokenAt < SPOKEN_EVERY_MS) return;
    spokenAt = performance.now();
    const words = format(gettext("A spectator says: {words}"), { words: button.ariaLabel ?? "" });
    liveRegion.replaceChildren(words);
  };
}
