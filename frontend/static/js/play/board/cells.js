/** What is printed on each cell, and what a cell is called. */

import { cardName } from "../../shared/cards.js";
import { format, gettext } from "../../shared/i18n.js";

export const MARKS = "KQQKJ..JJ..JKQQK";

/**
 * @param {BoardState} state
 * @param {Spot} spot
 */
export function cardAt(state, spot) {
  return (spot === "stock" ? state.card : state.board[spot]) ?? null;
}

/** @param {number} cell */
export function placeName(cell) {
  const place = { row: Math.floor(cell / 4) + 1, column: (cell % 4) + 1 };
  return format(gettext("row {row}, column {column}"), place);
}

/** @param {number} cell */
export function markName(cell) {
  const faces = {
    K: gettext("king’s cell"),
    Q: gettext("queen’s cell"),
    J: gettext("jack’s cell"),
  };
  return faces[/** @type {keyof faces} */ (MARKS[cell])] ?? gettext("centre");
}

/**
 * @param {number} cell
 * @param {string | null} card
 */
export function cellName(cell, card) {
  return `${card ? cardName(card) : gettext("empty")}, ${markName(cell)}, ${placeName(cell)}`;
}
