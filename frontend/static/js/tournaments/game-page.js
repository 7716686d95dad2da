/** On the page of a tournament's game: shows where its player stands, once it has a result. */

import { gamePage } from "../play/page.js";
import { showChange } from "../play/result-card.js";
import { request } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";

/** @typedef {{rank: number, player: string | null}} Entrant */

const { view } = gamePage();
const { id } = find("#tournament").dataset;

view.watch("state", async ({ result, player }) => {
  if (!result) return;
  /** @type {{status: string, entrants: number, rows: Entrant[], me: Entrant | null} | null} */
  const standings = await request(`tournaments/${id}`).catch(() => null);
  const own = view.plays ? standings?.me : standings?.rows.find((row) => row.player === player);
  if (!standings || !own?.player) return;
  const text =
    standings.status === "finished"
      ? gettext("Rank {place} of {entrants}")
      : gettext("Rank {place} of {entrants} so far");
  const values = { place: own.rank, entrants: standings.entrants };
  showChange("standing", format(text, values), `/tournaments/${id}/`);
});
