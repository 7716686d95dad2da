/** What a result brings: its rank, and the ways to go on. */

import { format, gettext } from "../i18n.js";
import { find } from "./dom.js";
import { table } from "./table.js";

/** @type {HTMLAnchorElement} */
const link = find("#rank");
/** The state for which the rank was last asked. Showing a seed opens that deal's table. */
let asked = "";

async function showRank() {
  const { id, result, seed } = table.state;
  const question = JSON.stringify([result, seed]);
  if (!result || question === asked) return;
  asked = question;
  const response = await fetch(`/api/v1/games/${id}/standing`).catch(() => null);
  // The next state asks again, and a new connection always brings one.
  if (!response?.ok) return void (asked = "");
  const { rank, url } = await response.json();
  link.hidden = rank === null;
  find("#unranked").hidden = rank !== null;
  if (rank === null) return;
  link.href = url;
  link.textContent = format(gettext("Rank {rank} on the table"), { rank });
}

table.on("show", () => {
  const { result, seed } = table.state;
  find("#assisted").hidden = result?.outcome !== "assisted";
  find("#same-deal").hidden = seed === null;
  /** @type {HTMLInputElement} */ (find('#same-deal [name="seed"]')).value = seed ?? "";
});
table.on("state", showRank);
showRank();
