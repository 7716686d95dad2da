/** Links to this game, to a challenge and to its deal; and a daily result as a text. */

import { find } from "../shared/dom.js";
import { pass } from "../shared/share.js";
import { request } from "../shared/api.js";

/** @param {GameView} view */
export function addSharing(view) {
  const note = find("#share-note");
  /** @type {HTMLInputElement[]} */
  const fields = [find("#game-link"), find("#deal-link"), find("#challenge-link")];
  const [gameLink, dealLink, challengeLink] = fields;
  gameLink.value = location.origin + location.pathname;
  challengeLink.value = `${location.origin}/challenges/${view.state.id}/`;
  find("#to-answers").setAttribute("href", challengeLink.value);
  for (const field of fields) {
    field.nextElementSibling?.addEventListener("click", async () => {
      note.textContent = await pass(field, "url");
    });
  }
  find("#share").addEventListener("close", () => note.replaceChildren());

  view.watch("state", async ({ seed, result, day, rules }) => {
    find("#share-challenge").hidden = !(view.plays && result && (seed ?? day));
    // A deal's page is for the classic rules.
    find("#share-deal").hidden = seed === null || rules !== "classic";
    if (seed !== null) dealLink.value = `${location.origin}/deals/${encodeURIComponent(seed)}/`;

    if (!result || !document.getElementById("daily-share")?.hidden) return;
    const daily = await request(`daily?day=${day}`).catch(() => null);
    // The next state asks again, and a new connection always brings one.
    if (!daily) return;
    /** @type {HTMLTextAreaElement} */ (find("#daily-text")).value = daily.share;
    find("#daily-share").hidden = false;
  });
}
