/** Keeps the board, and what is lit on it, in step with the table. */

import { Board } from "../board/board.js";
import { MARKS } from "../board/cells.js";
import { drawBack } from "../cards.js";
import { getPreference, watchPreference } from "../preferences.js";
import { find } from "./dom.js";
import { queuedSpots } from "./queue.js";
import { isOver, table } from "./table.js";

const root = find("#table");
const pile = find(".stock-pile");
export const board = new Board(find("#board"), find("[data-stock]"));

/** The card that the player has picked up, and the cell on which it would land. */
export const hand = { held: /** @type {Spot | null} */ (null), target: /** @type {Spot[]} */ ([]) };

export function mayMove() {
  return table.plays && table.live && !isOver(table.shown);
}

export function light() {
  const { hint, last, phase } = table.shown;
  const lit = mayMove() && getPreference("highlights");
  const legal = lit ? playable(table.shown) : [];
  board.mark({
    legal,
    held: hand.held === null ? [] : [hand.held],
    target: hand.target,
    queued: queuedSpots(),
    hint: hint ?? [],
    last: !mayMove() && !isOver(table.shown) && last?.type === "place" ? last.cells : [],
    bad: cause(table.shown),
    ...table.marks,
  });
  board.element.classList.toggle("is-choosing", phase === "clearing" && legal.length > 0);
  for (const [spot, element] of board.spots) {
    const pressed = spot === hand.held ? "true" : null;
    const description = phase === "clearing" && legal.includes(spot) ? "removable" : null;
    setAttribute(element, "aria-pressed", pressed);
    setAttribute(element, "aria-describedby", description);
  }
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value
 */
function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

/**
 * @param {GameState} state
 * @returns {Spot[]}
 */
function playable({ legal }) {
  const { held } = hand;
  return (typeof held === "number" ? legal.filter((move) => move.includes(held)) : legal).flat();
}

/**
 * What lost the game: the face card and the cards in its way, or the number cards that are stuck.
 *
 * @param {GameState} state
 * @returns {Spot[]}
 */
function cause({ reason, card, board }) {
  const cells = [...board.keys()];
  if (reason === "no_place") return ["stock", ...cells.filter((cell) => MARKS[cell] === card?.[0])];
  return reason === "no_pairs" ? cells.filter((cell) => board[cell]?.[0] !== MARKS[cell]) : [];
}

drawBack(pile);
table.on("cards", (/** @type {GameState} */ state) => {
  board.move(state);
  root.classList.toggle("is-waiting", !table.settled);
});
table.on("show", (/** @type {GameState} */ state) => {
  board.show(state);
  root.dataset.phase = state.phase;
  root.dataset.reason = state.reason ?? "";
  root.dataset.version = String(state.version);
  root.classList.toggle("is-over", isOver(table.state));
  root.classList.toggle("is-past", !table.live);
  root.classList.toggle("is-playable", mayMove());
  pile.dataset.pile = String(Math.min(3, Math.ceil((state.stock - (state.card ? 1 : 0)) / 14)));
  light();
});
watchPreference("highlights", light);
