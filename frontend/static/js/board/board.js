/**
 * The sixteen cells and the stock. It shows any state, and knows no rules.
 *
 * A small board to look at, as wide as its parent (needs css/board.css):
 *
 *     const board = Board.create();
 *     parent.append(board.element);
 *     board.show(state);
 */

import { cardName, drawCard, drawMark } from "../cards.js";
import { format, gettext, ngettext } from "../i18n.js";
import { cellName, MARKS } from "./cells.js";
import { appear, flip, glide, leave, shake } from "./motion.js";

/** @type {(keyof CellMarks)[]} */
const MARK_NAMES = ["legal", "held", "target", "queued", "last", "hint", "good", "bad"];

export class Board {
  /** The element of each card in view, and where it lies. */
  #pieces = /** @type {Map<string, {piece: HTMLElement, spot: Spot}>} */ (new Map());
  #drawn = false;

  /**
   * @param {HTMLElement} element holds the sixteen cells
   * @param {HTMLElement | null} [stock]
   */
  constructor(element, stock = null) {
    this.element = element;
    this.cells = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(".cell")]);
    /** @type {Map<Spot, HTMLElement>} */
    this.spots = new Map(this.cells.entries());
    if (stock) this.spots.set("stock", stock);
    this.cells.forEach((cell, index) => drawMark(cell, MARKS[index]));
  }

  /** A board without a stock, which screen readers skip: say beside it what it shows. */
  static create() {
    const element = document.createElement("div");
    element.className = "board board-small";
    element.setAttribute("aria-hidden", "true");
    for (let cell = 0; cell < 16; cell++) {
      element.appendChild(document.createElement("div")).className = "cell";
    }
    return new Board(element);
  }

  /**
   * Cards that were in view before glide to their new spots; others appear or leave.
   *
   * @param {BoardState} state
   */
  show(state) {
    /** @type {Map<string, Spot>} */
    const wanted = new Map();
    for (const [spot, element] of this.spots) {
      const card = (spot === "stock" ? state.card : state.board[spot]) ?? null;
      if (card) wanted.set(card, spot);
      if (element.dataset.card !== (card ?? "") || !this.#drawn || spot === "stock") {
        element.dataset.card = card ?? "";
        if (element instanceof HTMLButtonElement) label(element, spot, card, state.stock ?? 0);
      }
    }
    this.#arrange(wanted);
    this.#drawn = true;
  }

  /**
   * Points out these spots, and no others.
   *
   * @param {CellMarks} marks
   */
  mark(marks) {
    for (const [spot, element] of this.spots) {
      const names = MARK_NAMES.filter((name) => marks[name]?.includes(spot));
      for (const name of MARK_NAMES) element.classList.toggle(`is-${name}`, names.includes(name));
      element.classList.toggle("is-marked", names.length > 0);
    }
  }

  /** @param {Spot} spot */
  pieceAt(spot) {
    return this.#pieces.get(this.spots.get(spot)?.dataset.card ?? "")?.piece ?? null;
  }

  /** @param {Spot} spot */
  boxOf(spot) {
    return (this.spots.get(spot) ?? this.element).getBoundingClientRect();
  }

  /** @param {Spot} spot */
  shake(spot) {
    const element = this.pieceAt(spot) ?? this.spots.get(spot);
    if (element) shake(element);
  }

  /** @param {Map<string, Spot>} wanted */
  #arrange(wanted) {
    // Everything is measured before anything is changed, so the page is laid out once.
    const moving = [...this.#pieces]
      .filter(([card, { spot }]) => wanted.get(card) !== spot)
      .map(([card, { piece, spot }]) => {
        const to = wanted.get(card);
        const [from, home] = [piece.getBoundingClientRect(), this.boxOf(to ?? spot)];
        return { card, piece, to, from, home };
      });
    const leaving = moving.filter(({ to }) => to === undefined).map(({ from }) => from);
    for (const { card, piece, to, from, home } of moving) {
      if (to === undefined) {
        this.#pieces.delete(card);
        leave(piece, from, home, leaving.length === 2 ? between(leaving[0], leaving[1]) : from);
      } else {
        this.#put(card, piece, to);
        glide(piece, from, home);
      }
    }
    for (const [card, spot] of wanted) {
      if (this.#pieces.has(card)) continue;
      const piece = document.createElement("span");
      piece.className = "piece";
      piece.setAttribute("aria-hidden", "true");
      drawCard(piece, card);
      this.#put(card, piece, spot);
      if (this.#drawn) (spot === "stock" ? flip : appear)(piece);
    }
  }

  /**
   * @param {string} card
   * @param {HTMLElement} piece
   * @param {Spot} spot
   */
  #put(card, piece, spot) {
    this.spots.get(spot)?.append(piece);
    this.#pieces.set(card, { piece, spot });
  }
}

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
function between(one, other) {
  return new DOMRect((one.x + other.x) / 2, (one.y + other.y) / 2, one.width, one.height);
}

/**
 * @param {HTMLElement} element
 * @param {Spot} spot
 * @param {string | null} card
 * @param {number} count cards in the stock
 */
function label(element, spot, card, count) {
  if (spot !== "stock") return element.setAttribute("aria-label", cellName(spot, card));
  const stock = format(ngettext("stock of {count} card", "stock of {count} cards", count), {
    count,
  });
  const top = card ? cardName(card) : count ? gettext("face down") : gettext("empty");
  element.setAttribute("aria-label", `${top}, ${stock}`);
}
