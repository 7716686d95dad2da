/** Turns mouse, pen, touch and assistive clicks on a board into taps and drops. */

import { glide, halt } from "./motion.js";

/** A press becomes a drag after this many pixels. */
const SLOP = 6;
/** A drag that ends within this share of a card's width was a hasty tap. */
const HASTY = 0.3;
/** Grazing a cell with less than this share of the card does not count as covering it. */
const GRAZE = 0.15;
/** How long after a touch the browser may still send a click for it. */
const ECHO_MS = 800;

/**
 * @typedef {object} Press
 * @property {Spot} spot
 * @property {number} x
 * @property {number} y
 * @property {HTMLElement | null} piece the card under it, if that may be dragged
 * @property {Map<Spot, DOMRect> | null} boxes every spot's box, once it is a drag
 */

/**
 * `cells` are those that the dragged card covers, the most covered first.
 *
 * @param {import("./board.js").Board} board
 * @param {object} hand
 * @param {(spot: Spot) => boolean} hand.mayDrag
 * @param {(spot: Spot, double: boolean) => void} hand.tap
 * @param {(from: Spot, cells: number[]) => void} hand.drag
 * @param {(from: Spot, cells: number[]) => void} hand.drop
 * @param {() => void} hand.letGo
 */
export function watchGestures(board, hand) {
  /** One for each finger: a quick player's taps overlap. @type {Map<number, Press>} */
  const presses = new Map();
  let clicksFrom = 0;

  /**
   * @param {Spot} spot
   * @param {PointerEvent} event
   */
  function press(spot, event) {
    if (event.button !== 0) return;
    if (event.pointerType === "mouse") clicksFrom = 0;
    const piece = hand.mayDrag(spot) ? board.pieceAt(spot) : null;
    presses.set(event.pointerId, { spot, x: event.pageX, y: event.pageY, piece, boxes: null });
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const held = presses.get(event.pointerId);
    if (!held?.piece || board.pieceAt(held.spot) !== held.piece) return;
    const [x, y] = [event.pageX - held.x, event.pageY - held.y];
    if (!held.boxes) {
      if (Math.hypot(x, y) < SLOP) return;
      held.boxes = new Map([...board.spots.keys()].map((spot) => [spot, board.boxOf(spot)]));
      halt(held.piece);
      held.piece.classList.add("is-dragged");
    }
    held.piece.style.setProperty("transform", `translate(${x}px, ${y}px)`);
    if (!hasty(board, held, x, y)) hand.drag(held.spot, covered(held, x, y));
  }

  /** @param {PointerEvent} event */
  function release(event) {
    const held = presses.get(event.pointerId);
    if (!held) return;
    presses.delete(event.pointerId);
    // Browsers drop the clicks of overlapping touches, so only the mouse taps by its click.
    if (event.pointerType === "mouse" && !held.boxes) return;
    clicksFrom = event.timeStamp + ECHO_MS;
    const [x, y] = [event.pageX - held.x, event.pageY - held.y];
    if (hasty(board, held, x, y)) hand.tap(held.spot, false);
    else if (held.boxes && board.pieceAt(held.spot) === held.piece) {
      hand.drop(held.spot, covered(held, x, y));
    }
    springBack(held);
  }

  /** @param {number} pointer */
  function cancel(pointer) {
    const held = presses.get(pointer);
    presses.delete(pointer);
    if (!held?.boxes) return;
    clicksFrom = Infinity;
    springBack(held);
    hand.letGo();
  }

  /** @param {Press} held */
  function springBack({ piece, spot }) {
    if (!piece?.classList.contains("is-dragged")) return;
    glide(piece, piece.getBoundingClientRect(), board.boxOf(spot));
  }

  for (const [spot, element] of board.spots) {
    element.addEventListener("pointerdown", (event) => press(spot, event));
    element.addEventListener("click", (event) => {
      const echo = event.detail > 0 && event.timeStamp < clicksFrom;
      if (!echo) hand.tap(spot, event.detail > 1);
    });
  }
  addEventListener("pointermove", move);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", (event) => cancel(event.pointerId));
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") [...presses.keys()].forEach(cancel);
  });
}

/**
 * @param {import("./board.js").Board} board
 * @param {Press} held
 * @param {number} x
 * @param {number} y
 */
function hasty(board, { spot, boxes }, x, y) {
  return Math.hypot(x, y) < HASTY * (boxes?.get(spot) ?? board.boxOf(spot)).width;
}

/**
 * Goes by the card and not by the pointer, which may hold it by a corner.
 *
 * @param {Press} held
 * @param {number} x
 * @param {number} y
 */
function covered({ spot: from, boxes }, x, y) {
  const card = boxes?.get(from);
  if (!boxes || !card) return [];
  const shares = [...boxes].flatMap(([cell, box]) => {
    const wide = Math.min(card.right + x, box.right) - Math.max(card.left + x, box.left);
    const high = Math.min(card.bottom + y, box.bottom) - Math.max(card.top + y, box.top);
    const share = (Math.max(wide, 0) * Math.max(high, 0)) / (card.width * card.height);
    return cell !== "stock" && cell !== from && share >= GRAZE ? [{ cell, share }] : [];
  });
  return shares.sort((a, b) => b.share - a.share).map(({ cell }) => cell);
}
