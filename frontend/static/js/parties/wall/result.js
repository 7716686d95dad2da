/** The wall after a deal: the standings or the podium, the deciding turn, and all places. */

import { append, find, setText } from "../../shared/dom.js";
import { format, gettext } from "../../shared/i18n.js";
import { drawPodium, tieBreaks } from "../podium.js";
import { nameInText } from "../rows.js";
import { fit, keepFitted } from "./fit.js";
import { showReview } from "./review.js";
import { addName, createSeatList } from "./seat-list.js";
import { createStandings } from "./standings.js";

const MOST_LINES = 6;

/**
 * @param {HTMLElement} root
 * @param {WallContext} context
 */
export function createResultView(root, context) {
  const [standings, podium] = [find(".wall-standings", root), find(".wall-podium", root)];
  const showStandings = createStandings(standings, context, MOST_LINES);
  const places = find(".wall-places .wall-fit", root);
  const showPlaces = createSeatList(find("ol", places), (item) => addPlace(item, context));
  const boxes = [find(":scope > .wall-fit", root), places];
  for (const box of boxes) keepFitted(box, context.signal);

  return (/** @type {PartyState} */ party) => {
    const rows = party.rows.filter(({ rank }) => rank !== null);
    const isFinished = party.status === "finished";
    [standings.hidden, podium.hidden] = [isFinished, !isFinished];
    setText(find(".wall-outcome h2", root), isFinished ? verdict(rows) : gettext("The standings"));
    if (isFinished) drawPodium(podium, rows);
    else showStandings(party, rows);
    const ties = find(".wall-ties", root);
    ties.replaceChildren();
    for (const textContent of tieBreaks(rows)) append(ties, "li", { textContent });

    find(".wall-next", root).hidden = isFinished && !party.open_table;
    const next = party.paused ? gettext("Paused") : gettext("The next deal is coming up.");
    setText(find(".wall-next p", root), next);
    showReview(find(".wall-review", root), party.review);
    showPlaces(rows);
    places.classList.toggle("is-short", rows.length <= 10);
    boxes.forEach(fit);
  };
}

/** @param {PartyRow[]} rows */
function verdict(rows) {
  const winners = rows.filter(({ rank }) => rank === 1);
  const count = winners.length;
  if (count === 0) return gettext("The party is over.");
  if (count > 1) return format(gettext("{count} players share first place!"), { count });
  return format(gettext("{name} wins!"), { name: nameInText(winners[0]) });
}

/**
 * @param {HTMLElement} item
 * @param {WallContext} context
 */
function addPlace(item, context) {
  const rank = append(item, "b", { className: "wall-rank" });
  const showName = addName(item, context);
  const score = append(item, "b", { className: "wall-score" });
  const details = append(item, "small");

  return (/** @type {PartyRow} */ row) => {
    const { lives, missed } = row;
    showName(row);
    setText(rank, String(row.rank));
    setText(score, String(row.score));
    const seconds = Math.round(row.thinking_ms / 100) / 10;
    // The selector after the heart rules out an emoji.
    const figures = format(gettext("{missed} missed · {seconds} s"), { missed, seconds });
    setText(details, `${lives} ♥\ufe0e · ${figures}`);
  };
}
