import { find } from "../dom.js";
import { format, gettext } from "../i18n.js";
import { request } from "./api.js";

/** What a result brings: its rank, and the ways to go on. @param {Table} table */
export function addResult(table) {
  /** @type {HTMLAnchorElement} */
  const link = find("#rank");
  /** The state for which the rank was last asked. Showing a seed opens that deal's leaderboard. */
  let asked = "";

  table.watch("state", async ({ id, result, seed }) => {
    find("#assisted").hidden = result?.outcome !== "assisted";
    find("#same-deal").hidden = seed === null;
    /** @type {HTMLInputElement} */ (find('#same-deal [name="seed"]')).value = seed ?? "";

    const question = JSON.stringify([result, seed]);
    if (!result || question === asked) return;
    asked = question;
    const standing = await request(`games/${id}/standing`).catch(() => null);
    // The next state asks again, and a new connection always brings one.
    if (!standing) return void (asked = "");
    const { rank, url } = standing;
    link.hidden = rank === null;
    find("#unranked").hidden = rank !== null;
    if (rank === null) return;
    link.href = url;
    link.textContent = format(gettext("Rank {rank} on the table"), { rank });
  });
}
