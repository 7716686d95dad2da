/** Turns what a pointer or a key does on a board into taps, drops and moves of the focus. */

import { afterFrame } from "../../shared/time.js";
import { carry, glide } from "./motion.js";

/** A press becomes a drag after this many pixels. */
const DRAG_START_PX = 6;
/** A drag shorter than this share of a card's width counts as a tap. */
const TAP_DISTANCE = 0.3;
/** A dragged card covers a cell once this share of it overlaps. */
const MIN_OVERLAP = 0.15;
/** How long after a touch the browser may still send a click for it. */
const LATE_CLICK_MS = 800;
/** A second tap on the same spot within this time is a double tap. */
const DOUBLE_MS = 300;
const SILENT_FOCUS = { preventScroll: true, focusVisible: false };

/**
 * @typedef {object} Press
 * @property {Spot} spot
 * @property {number} x
 * @property {number} y
 * @property {HTMLElement | null} piece the card under it
 * @property {boolean} double whether it follows a tap on the same spot at once
 * @property {boolean} drags whether moving the pointer drags
 * @property {Map<Spot, DOMRect> | null} boxes every spot's box, once it is a drag
 */

/**
 * @param {Board} board
 * @param {MoveInput} input
 */
export function watchGestures(board, input) {
  /** Each finger has its own, because quick taps overlap. @type {Map<number, Press>} */
  const presses = new Map();
  let clicksFrom = 0;
  /** @type {{spot: Spot, at: number} | null} */
  let tapped = null;

  /**
   * @param {Spot} spot
   * @param {PointerEvent} event
   */
  function press(spot, event) {
    if (event.button !== 0 || input.view.shown.waiting) return;
    if (event.pointerType === "mouse") clicksFrom = 0;
    const piece = board.pieceAt(spot);
    // A quick player drags from the stock before its next card is turned.
    const drags = input.view.mayMove && (piece !== null || spot === "stock");
    const { pageX: x, pageY: y } = event;
    const double = tapped?.spot === spot && event.timeStamp - tapped.at < DOUBLE_MS;
    presses.set(event.pointerId, { spot, x, y, piece, double, drags, boxes: null });
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const held = presses.get(event.pointerId);
    if (!held?.drags) return;
    held.piece ??= board.pieceAt(held.spot);
    // Another tab has played the card, or a context menu has swallowed the release.
    if (board.pieceAt(held.spot) !== held.piece || !event.buttons) return cancel(held);
    const [x, y] = [event.pageX - held.x, event.pageY - held.y];
    if (!held.boxes) {
      if (Math.hypot(x, y) < DRAG_START_PX) return;
      held.boxes = new Map([...board.spots.keys()].map((spot) => [spot, board.boxOf(spot)]));
    }
    if (held.piece) carry(held.piece, x, y);
    if (!isTap(held, x, y)) input.drag(held.spot, covered(held, x, y));
  }

  /** @param {PointerEvent} event */
  function release(event) {
    const held = presses.get(event.pointerId);
    if (!held) return;
    presses.delete(event.pointerId);
    // Browsers drop the clicks of overlapping touches, so only the mouse taps by its click.
    if (event.pointerType === "mouse" && !held.boxes) return;
    clicksFrom = event.timeStamp + LATE_CLICK_MS;
    const [x, y] = [event.pageX - held.x, event.pageY - held.y];
    if (held.boxes && !held.drags) return;
    tapped = isTap(held, x, y) ? { spot: held.spot, at: event.timeStamp } : null;
    if (tapped) input.tap(held.spot, held.double);
    else if (held.piece && board.pieceAt(held.spot) !== held.piece) cancel(held);
    else if (held.boxes) input.drop(held.spot, covered(held, x, y));
    springBack(held);
  }

  /** @type {(held: Press, x: number, y: number) => boolean} */
  function isTap({ spot, boxes }, x, y) {
    return Math.hypot(x, y) < TAP_DISTANCE * (boxes?.get(spot) ?? board.boxOf(spot)).width;
  }

  /** @param {Press | undefined} held */
  function cancel(held) {
    if (!held?.drags) return;
    held.drags = false;
    if (!held.boxes) return;
    springBack(held);
    input.hold(null);
  }

  /** @param {Press} held */
  function springBack({ piece, spot }) {
    if (!piece?.classList.contains("is-dragged")) return;
    glide(piece, piece.getBoundingClientRect(), board.boxOf(spot));
  }

  for (const [spot, element] of board.spots) {
    element.addEventListener("pointerdown", (event) => press(spot, event));
    // The tap is handled. The mouse events that follow it would force a layout.
    element.addEventListener("touchend", (event) => {
      if (!event.cancelable || !input.view.mayMove) return;
      event.preventDefault();
      afterFrame(() => input.view.mayMove && element.focus(SILENT_FOCUS));
    });
    element.addEventListener("click", (event) => {
      const echo = event.detail > 0 && event.timeStamp < clicksFrom;
      if (!echo) input.tap(spot, event.detail > 1);
    });
  }
  addEventListener("pointermove", move);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", ({ pointerId }) => {
    cancel(presses.get(pointerId));
    presses.delete(pointerId);
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    presses.forEach(cancel);
    input.hold(null);
  });
}

/**
 * The cells under the dragged card, which need not be under the pointer.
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
    return cell !== "stock" && cell !== from && share >= MIN_OVERLAP ? [{ cell, share }] : [];
  });
  return shares.sort((a, b) => b.share - a.share).map(({ cell }) => cell);
}

/** @type {Record<string, (row: number, column: number) => [number, number]>} */
const STEPS = {
  ArrowLeft: (row, column) => [row, column - 1],
  ArrowRight: (row, column) => [row, column + 1],
  ArrowUp: (row, column) => [row - 1, column],
  ArrowDown: (row, column) => [row + 1, column],
  Home: (row) => [row, 0],
  End: (row) => [row, 3],
};

/** The board is one stop for Tab, and the arrow keys move within it. @param {Board} board */
export function watchArrows({ cells }) {
  let current = cells.find((cell) => cell.tabIndex === 0) ?? cells[0];
  cells.forEach((cell, index) => {
    cell.addEventListener("focus", () => {
      current.tabIndex = -1;
      current = cell;
      cell.tabIndex = 0;
    });
    cell.addEventListener("keydown", (event) => {
      // A key held a moment too long must not place the next card too.
      if (event.repeat && event.key === "Enter") event.preventDefault();
      const step = STEPS[event.key];
      if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const [row, column] = step(Math.floor(index / 4), index % 4);
      if (column >= 0 && column < 4) cells[row * 4 + column]?.focus();
    });
  });
}
