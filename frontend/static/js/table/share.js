/** Links to this game and, once its seed is shown, to its deal; and a daily result as a text. */

import { find } from "../dom.js";
import { pass } from "../pass.js";
import { request } from "./api.js";

/** @param {Table} table */
export function addSharing(table) {
  const note = find("#share-note");
  /** @type {HTMLInputElement[]} */
  const [gameLink, dealLink] = [find("#game-link"), find("#deal-link")];
  gameLink.value = location.origin + location.pathname;
  for (const field of [gameLink, dealLink]) {
    field.nextElementSibling?.addEventListener("click", async () => {
      note.textContent = await pass(field, "url");
    });
  }
  find("#share").addEventListener("close", () => note.replaceChildren());

  table.watch("state", async ({ seed, result, day }) => {
    find("#share-deal").hidden = seed === null;
    if (seed !== null) dealLink.value = `${location.origin}/deals/${encodeURIComponent(seed)}/`;

    if (!result || !document.getElementById("daily-share")?.hidden) return;
    const daily = await request(`daily?day=${day}`).catch(() => null);
    // The next state asks again, and a new connection always brings one.
    if (!daily) return;
    /** @type {HTMLTextAreaElement} */ (find("#daily-text")).value = daily.share;
    find("#daily-share").hidden = false;
  });
}
