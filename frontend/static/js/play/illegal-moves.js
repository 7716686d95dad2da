/**
 * Explains why a move is not legal. The page words this itself, so that the
 * explanation does not wait for the server.
 */

import { MARKS } from "./board/cells.js";
import { format, gettext } from "../shared/i18n.js";
import { isBlocked } from "./states.js";

/** A card's value, or 0 for a face card. @param {string} card */
function pips(card) {
  return "A23456789T".indexOf(card[0]) + 1;
}

/**
 * @param {GameState} state
 * @param {number} cell
 */
export function whyNotPlaced(state, cell) {
  const { card, board, rules, lives } = state;
  const rank = card?.[0] ?? "";
  const zone = {
    K: gettext("Kings go only in the corners."),
    Q: gettext("Queens go only on the top and bottom edges."),
    J: gettext("Jacks go only on the left and right edges."),
  }[rank];
  if (zone && MARKS[cell] !== rank) return zone;
  if (isBlocked(state)) return gettext("Only a number card can make room.");
  const holdsNumber = pips(board[cell] ?? "K") > 0;
  if (zone && lives && holdsNumber)
    return gettext("This card still has a free cell, so keep your life.");
  return rules !== "easy" && holdsNumber
    ? gettext("That cell is taken. Pairs come off once the board is full.")
    : gettext("That cell is taken.");
}

/**
 * @param {GameState} state
 * @param {Spot} spot
 */
export function whyNotPicked(state, spot) {
  const { phase, board, rules } = state;
  if (isBlocked(state))
    return gettext("Put the face card on the number card that is to make room.");
  if (phase === "placing" && rules === "lives") return gettext("You cannot move a placed card.");
  if (phase === "placing" && rules === "classic") return gettext("A placed card never moves.");
  const card = spot === "stock" ? null : board[spot];
  if (!card) return gettext("First remove every pair and every ten.");
  if (!pips(card)) return gettext("Face cards stay on the board.");
  const values = { pips: pips(card), partner: 10 - pips(card) };
  return format(gettext("No partner on the board: {pips} needs {partner} to make ten."), values);
}

/**
 * @param {GameState} state
 * @param {number} from
 * @param {number} to
 */
export function whyNotRemoved({ board }, from, to) {
  const cards = [board[from], board[to]].flatMap((card) => card ?? []);
  if (!cards.every(pips)) return gettext("Face cards stay on the board.");
  if (cards.length < 2) return gettext("A placed card never moves.");
  const [one, other] = cards.map(pips);
  return format(gettext("{one} and {other} make {sum}, not ten."), {
    one,
    other,
    sum: one + other,
  });
}

/** Warns that these face cards would have no free cell. @param {string} mark */
export function warning(mark) {
  const danger = {
    K: gettext("Careful: then a king has no corner."),
    Q: gettext("Careful: then a queen has no cell."),
    J: gettext("Careful: then a jack has no cell."),
  }[mark];
  return `${danger} ${gettext("To risk it, make the move again.")}`;
}
