/** From the player's taps and drops to moves. Only what the server listed as legal is sent. */

import { watchGestures } from "../board/gestures.js";
import { afterFrame } from "../frame.js";
import { board, hand, light, mayMove } from "./felt.js";
import { when } from "./queue.js";
import { whyNotPicked, whyNotPlaced, whyNotRemoved } from "./reasons.js";
import { table } from "./table.js";

/** @type {Spot | null} */
let lastTapped = null;
/** The card in hand, to notice when another tab or an undo takes it away. */
let heldCard = "";

/** False while the server has yet to turn the next card, or to begin the next phase. */
function known() {
  return table.settled || table.shown.legal.length > 0;
}

/** @param {Spot[]} spots */
function isLegal(...spots) {
  const matches = (/** @type {Spot[]} */ move) => spots.every((spot) => move.includes(spot));
  return table.shown.legal.some((move) => move.length === spots.length && matches(move));
}

/** @param {Spot} spot */
function cardAt(spot) {
  return (spot === "stock" ? table.shown.card : table.shown.board[spot]) ?? "";
}

/**
 * @param {Spot | null} spot
 * @param {Spot[]} [target]
 */
function hold(spot, target = []) {
  Object.assign(hand, { held: spot, target });
  heldCard = spot === null ? "" : cardAt(spot);
  board.lift(spot);
  afterFrame(light);
}

/** @param {number[]} cells */
function play(...cells) {
  Object.assign(hand, { held: null, target: [] });
  if (table.shown.phase === "placing") table.act({ type: "place", cell: cells[0] });
  else table.act({ type: "remove", cells: cells.sort((a, b) => a - b) });
  board.lift(null);
}

/**
 * @param {string} why
 * @param {Spot[]} spots
 */
function refuse(why, ...spots) {
  hold(null);
  for (const spot of spots) board.shake(spot);
  table.say(why, "wrong");
}

/**
 * @param {Spot} spot
 * @param {boolean} double
 */
function tap(spot, double) {
  if (!mayMove()) return;
  if (spot === hand.held) return hold(null);
  if (table.shown.phase === "clearing") return pick(spot);
  if (spot === "stock") return hold(spot);
  // A double click must not place a card that the player has had no time to see.
  if (double) return;
  if (isLegal(spot)) play(spot);
  else refuse(whyNotPlaced(table.shown, spot), "stock");
}

/** @param {Spot} spot */
function pick(spot) {
  const { held } = hand;
  if (spot !== "stock" && isLegal(spot)) return play(spot);
  if (typeof held === "number" && spot !== "stock") {
    if (isLegal(held, spot)) return play(held, spot);
    if (!cardAt(spot)) return hold(null);
    return refuse(whyNotRemoved(table.shown, held, spot), held, spot);
  }
  if (spot !== "stock" && table.shown.legal.flat().includes(spot)) hold(spot);
  else refuse(whyNotPicked(table.shown, spot), spot);
}

/**
 * The move that dropping a card here would make.
 *
 * @param {Spot} from
 * @param {number[]} covered
 */
function moveOf(from, covered) {
  if (!isMovable(from)) return undefined;
  const moves =
    from === "stock" ? covered.map((to) => [to]) : [...covered.map((to) => [from, to]), [from]];
  return moves.find((move) => isLegal(...move));
}

/** @param {Spot} spot */
function isMovable(spot) {
  return (spot === "stock") === (table.shown.phase === "placing");
}

/**
 * @param {Spot} from
 * @param {number[]} covered
 */
function drop(from, covered) {
  if (!mayMove()) return hold(null);
  const move = moveOf(from, covered);
  const [to] = covered;
  if (move) play(...move);
  else if (!isMovable(from)) refuse(whyNotPicked(table.shown, from));
  else if (to === undefined) hold(null);
  else if (from === "stock") refuse(whyNotPlaced(table.shown, to));
  else refuse(whyNotRemoved(table.shown, from, to));
}

watchGestures(board, {
  mayDrag: mayMove,
  tap(spot, double) {
    const repeated = double || (spot === lastTapped && !known());
    lastTapped = spot;
    when(known, () => tap(spot, repeated), spot);
  },
  drag(from, covered) {
    hold(isMovable(from) ? from : null, moveOf(from, covered)?.slice(-1));
  },
  drop(from, covered) {
    lastTapped = null;
    when(known, () => drop(from, covered), covered[0]);
  },
  letGo: () => hold(null),
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape") hold(null);
});

table.on("show", () => {
  if (hand.held !== null && (!mayMove() || cardAt(hand.held) !== heldCard)) hold(null);
});
