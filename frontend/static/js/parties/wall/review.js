/** The turn that decided a deal, with a move from the room beside the advisor's. */

import { Board } from "../../play/board/board.js";
import { placeName } from "../../play/board/cells.js";
import { hintReason } from "../../play/hint.js";
import { cardName, drawCard } from "../../shared/cards.js";
import { append, find, setText } from "../../shared/dom.js";
import { format, gettext, list, ngettext, percent } from "../../shared/i18n.js";

/**
 * @param {HTMLElement} root
 * @param {PartyState["review"]} review
 */
export function showReview(root, review) {
  const key = JSON.stringify(review);
  if (root.dataset.review === key) return;
  root.dataset.review = key;
  const turn = review?.deciding_turn;
  root.classList.toggle("has-turn", Boolean(turn));
  root.classList.toggle("is-brief", Boolean(review) && !turn);
  if (turn) return showTurn(root, turn);
  const [heading, note] = withoutTurn(review);
  setText(find("h2", root), heading);
  setText(find(".wall-review-note", root), note);
}

/** @param {PartyState["review"]} review */
function withoutTurn(review) {
  if (!review) {
    return [
      gettext("What decided this deal?"),
      gettext("The advisor is going through your moves…"),
    ];
  }
  return review.decisions
    ? [gettext("Well played!"), gettext("The advisor found no real mistake in this deal.")]
    : [gettext("No moves to look at"), gettext("Nobody made a move of their own in this deal.")];
}

/**
 * @param {HTMLElement} root
 * @param {DecidingTurn} turn
 */
function showTurn(root, turn) {
  const { card, slipped, played_by: players } = turn;
  setText(find("h2", root), gettext("The turn that decided it"));
  const note = ngettext(
    "{slipped} of {players} made a costly move here.",
    "{slipped} of {players} made costly moves here.",
    slipped,
  );
  setText(find(".wall-review-note", root), format(note, { slipped, players }));

  const [picture, words] = find(".wall-review-turn", root).children;
  if (card) drawCard(picture, card);
  else picture.replaceChildren();
  const task = card
    ? format(gettext("Where should the {card} go?"), { card: cardName(card) })
    : gettext("Which cards should go?");
  setText(words, task);
  setText(find(".is-played dd", root), percent(turn.played_chance));
  setText(find(".is-advised dd", root), percent(turn.advised_chance));
  setText(find(".wall-review-why", root), hintReason(turn.why));
  showMoves(find(".wall-review-board", root), turn);
}

/**
 * @param {HTMLElement} element
 * @param {DecidingTurn} turn
 */
function showMoves(element, { board: cards, played, advised }) {
  element.replaceChildren();
  const board = Board.create(element);
  board.show({ board: cards });
  // Two pairs of a clearing may share a card, which was then right to take.
  const bad = played.filter((cell) => !advised.includes(cell));
  board.mark({ bad, good: advised });
  for (const cell of bad) append(board.cells[cell], "i", { className: "is-played" });
  for (const cell of advised) append(board.cells[cell], "i", { className: "is-advised" });
  element.ariaLabel = format(gettext("Played: {played}. Advised: {advised}."), {
    played: list.format(played.map(placeName)),
    advised: list.format(advised.map(placeName)),
  });
}
