/** The wall after a deal: the standings or the result card, the deciding turn, and all places. */

import { append, find, setText } from "../../shared/dom.js";
import { format, gettext } from "../../shared/i18n.js";
import { drawResult, drawTies } from "../result.js";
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
  const [interim, card] = [find(".wall-interim", root), find(".result-card", root)];
  const showStandings = createStandings(find(".wall-standings", root), context, MOST_LINES);
  const places = find(".wall-places .wall-fit", root);
  const showPlaces = createSeatList(find("ol", places), (item) => addPlace(item, context));
  const boxes = [find(":scope > .wall-fit", root), places];
  for (const box of boxes) keepFitted(box, context.signal);

  return (/** @type {PartyState} */ party) => {
    const rows = party.rows.filter(({ rank }) => rank !== null);
    const isFinished = party.status === "finished";
    [interim.hidden, card.hidden] = [isFinished, !isFinished];
    if (isFinished) drawResult(card, rows, null);
    else {
      showStandings(party, rows);
      drawTies(find(".party-ties", interim), rows);
    }

    find(".wall-next", root).hidden = isFinished && !party.open_table;
    const next = party.paused ? gettext("Paused") : gettext("The next deal is coming up.");
    setText(find(".wall-next p", root), next);
    showReview(find(".wall-review", root), party.review);
    showPlaces(rows);
    places.classList.toggle("is-short", rows.length <= 10);
    boxes.forEach(fit);
  };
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
