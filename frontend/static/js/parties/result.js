/** Fills the card of the template parties/result.html: who has won, the podium, and close places. */

import { append, find, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { drawPodium, tieBreaks } from "./podium.js";
import { nameInText } from "./rows.js";

/**
 * @param {HTMLElement} card
 * @param {PartyRow[]} rows the first three at least
 * @param {PartyRow | null} me null on a screen that the whole room reads
 */
export function drawResult(card, rows, me) {
  card.classList.toggle("is-won", me?.rank ? me.rank === 1 : rows.some(({ rank }) => rank));
  setText(find(".result-verdict", card), verdict(rows, me));
  drawPodium(find(".party-podium", card), rows);
  drawTies(find(".party-ties", card), rows);
}

/** @type {(rows: PartyRow[], me: PartyRow | null) => string} */
export function verdict(rows, me) {
  const [winner, level] = rows.filter(({ rank }) => rank === 1);
  if (!winner) return gettext("No winner");
  if (level) return gettext("A tie");
  if (winner.seat === me?.seat) return gettext("You win!");
  return format(gettext("{names} wins"), { names: nameInText(winner) });
}

/** @type {(list: HTMLElement, rows: PartyRow[]) => void} */
export function drawTies(list, rows) {
  const sentences = tieBreaks(rows);
  if (list.textContent === sentences.join("")) return;
  list.replaceChildren();
  for (const textContent of sentences) append(list, "li", { textContent });
}
