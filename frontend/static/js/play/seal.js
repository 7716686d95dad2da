/** Checks in the browser, and so without trusting the server, that the deck was never changed. */

import { find } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { deal } from "./deal.js";
import { sha256 } from "./sha256.js";

/**
 * Whether the face-up card is the one that is due, or an earlier one that this has pushed out.
 *
 * @param {GameState} state
 * @param {string[]} cards the deal
 */
export function fitsDeal({ card, stock, board, removed, lives }, cards) {
  const due = cards.length - stock;
  if (card === null || card === cards[due]) return true;
  const isBack = cards.slice(0, due).includes(card) && ![...board, ...removed].includes(card);
  return lives !== null && isBack && board.includes(cards[due]);
}

/**
 * @param {GameView} view
 * @param {StateAt} stateAt
 */
export function addSeal(view, stateAt) {
  /** The seal that the page came with, in case the server swaps it along with the seed. */
  const seal = find("#seal code").textContent;
  let checked = false;

  /**
   * @param {string} seed
   * @returns {Promise<boolean | null>} `null` if the game's moves could not be fetched
   */
  async function isSealValid(seed) {
    if (sha256(seed) !== seal) return false;
    const cards = deal(seed);
    for (let version = 0; version <= view.state.version; version++) {
      const state = await stateAt(version);
      if (!state) return null;
      if (!fitsDeal(state, cards)) return false;
    }
    return true;
  }

  view.watch("state", async ({ seed }) => {
    if (seed === null || checked) return;
    checked = true;
    /** @type {HTMLAnchorElement} */
    const link = find("#seed");
    link.textContent = seed;
    link.href = `/deals/${encodeURIComponent(seed)}/`;
    find("#seed-row").hidden = false;
    const isValid = await isSealValid(seed);
    if (isValid === null) return void (checked = false);
    showVerdict(isValid);
  });
}

/** @param {boolean} isValid */
function showVerdict(isValid) {
  const verdict = find("#seal-verdict");
  verdict.dataset.verdict = isValid ? "sound" : "broken";
  verdict.classList.toggle("error", !isValid);
  verdict.textContent = isValid
    ? gettext(
        "Your browser has checked it: the seed fits the seal, and the cards came in the seed’s order.",
      )
    : gettext("The check failed: the seed, the seal and the cards do not fit together.");
}
