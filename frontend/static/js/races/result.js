/** Puts a race's winner, and a racer's place and rating, on the result card of the racer's game. */

import { showChange } from "../play/result-card.js";
import { readJson, setText } from "../shared/dom.js";
import { emblem } from "../shared/emblem.js";
import { format, gettext, list } from "../shared/i18n.js";

/** More winners than this are not named, and get no emblems. */
const MOST_NAMED = 2;

/**
 * @param {GameView} view
 * @param {Race} race one that is over
 * @returns {string} the verdict
 */
export function showRaceResult(view, { id, racers, rematch }) {
  const own = racers.find(({ game }) => game === view.state.id);
  const winners = racers.filter(({ place }) => place === 1);
  const hasWon = own?.place === 1;
  const word =
    hasWon && view.plays && winners.length === 1 ? gettext("You win!") : verdict(winners);
  const pictures = winners.length > MOST_NAMED ? [] : winners.map(emblemOf);
  view.receive({ type: "ending", word, tone: hasWon ? "won" : "past", pictures });

  const values = { place: own?.place ?? 0, entrants: racers.length };
  const place = own?.place ? format(gettext("Rank {place} of {entrants}"), values) : "";
  showChange("place", place || gettext("Results"), `/races/${id}/`);
  showChange("rating", own ? ratingInWords(own) : "");
  const button = document.querySelector("#rematch");
  if (button) setText(button, rematch ? gettext("Join the rematch") : gettext("Rematch"));
  return word;
}

/** @param {Racer[]} winners */
function verdict(winners) {
  if (!winners.length) return gettext("No winner");
  if (winners.length > MOST_NAMED) return gettext("A tie");
  const names = list.format(winners.map(nameOf));
  return format(winners.length > 1 ? gettext("{names} tie") : gettext("{names} wins"), { names });
}

/** @param {Racer} racer */
function nameOf({ player, advisor }) {
  return advisor ? readJson("#advisor-names")[advisor] : (player ?? gettext("Deleted account"));
}

/** All who have no name share one emblem. @param {Racer} racer */
function emblemOf({ player }) {
  return emblem(player ?? "");
}

/** @param {Racer} racer */
function ratingInWords({ rating: before, rating_after: after }) {
  if (before === null || after === null) return "";
  const sign = after > before ? "+" : after < before ? "−" : "±";
  const values = { rating: String(after), change: `${sign}${Math.abs(after - before)}` };
  return format(gettext("Rating {rating} ({change})"), values);
}
