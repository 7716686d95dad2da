/** The tips for someone's first turns in a party. Each is shown once, for one turn. */

import { isBlocked } from "../../play/states.js";
import { gettext } from "../../shared/i18n.js";

/**
 * @param {GameState} state
 * @returns {[name: string, text: string][]} the most urgent first
 */
export function partyTips(state) {
  const { card, phase, waiting, last } = state;
  if (waiting) return [];
  if (phase === "clearing") {
    const text = gettext(
      "The board is full! Pick two cards that make ten, or a ten alone. An ace is one.",
    );
    return state.stock > 0 ? [["full", text]] : [];
  }
  if (isBlocked(state)) {
    const text = gettext(
      "No free cell for a face card? Put it on a marked card. That costs a life.",
    );
    return [["party-blocked", text]];
  }
  const isFace = /^[KQJ]/.test(card ?? "");
  const tips = {
    party: gettext("Everyone has this card. Tap a lit cell before the time runs out."),
    face:
      isFace &&
      gettext("A face card needs a free cell with its letter. Keep one open for each kind."),
    number:
      !isFace &&
      gettext("Number cards fit anywhere. Fill the centre first, to keep the marked cells free."),
    again:
      last?.type === "remove" &&
      gettext("Cleared! Now fill the board again. Keep a cell free for each kind of face card."),
  };
  return Object.entries(tips).flatMap(([name, text]) => (text ? [[name, text]] : []));
}
