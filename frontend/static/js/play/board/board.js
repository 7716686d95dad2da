/**
 * The sixteen cells and the stock. It shows any state, and knows no rules.
 *
 * A small board to look at, as wide as its parent (needs css/play/board.css):
 *
 *     const board = Board.create(parent);
 *     board.show(state);
 */

import { cardName, drawBack, drawCard, drawMark } from "../../shared/cards.js";
import { append, find } from "../../shared/dom.js";
import { format, gettext, ngettext } from "../../shared/i18n.js";
import { cardAt, cellName, MARKS } from "./cells.js";
import { adopt, appear, flip, glide, leave, pushOut, shake, cleanUp } from "./motion.js";

/** @type {(keyof CellMarks)[]} */
const MARK_NAMES = ["legal", "costly", "held", "target", "queued", "last", "hint", "good", "bad"];
/** What each cell's label was last made from. @type {WeakMap<Element, string | null>} */
const labelled = new WeakMap();

/** The board that is played on, and not a rival's small one. @param {ParentNode} table */
export function findBoard(table) {
  return find('.board[role="grid"]', table);
}

export class Board {
  /** The element and the spot of each visible card. */
  #pieces = /** @type {Map<string, {piece: HTMLElement, spot: Spot}>} */ (new Map());
  #drawn = false;
  #pile;

  /**
   * @param {HTMLElement} element holds the sixteen cells
   * @param {HTMLElement} [stock] holds the pile, and the cell for its top card
   */
  constructor(element, stock) {
    this.element = element;
    this.cells = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(".cell")]);
    /** @type {Map<Spot, HTMLElement>} */
    this.spots = new Map(this.cells.entries());
    this.cells.forEach((cell, index) => drawMark(cell, MARKS[index]));
    if (!stock) return;
    this.spots.set("stock", find(".cell", stock));
    drawBack((this.#pile = find(".stock-pile", stock)));
  }

  /**
   * A board without a stock, which screen readers skip: say beside it what it shows.
   *
   * @param {Element} parent
   */
  static create(parent) {
    const element = append(parent, "div", { className: "board board-small", ariaHidden: "true" });
    for (let cell = 0; cell < 16; cell++) append(element, "div", { className: "cell" });
    return new Board(element);
  }

  /**
   * Cards that were in view glide to their new spots; others appear or leave.
   *
   * @param {BoardState} state
   */
  show(state) {
    this.move(state);
    for (const [spot, element] of this.spots) {
      const card = cardAt(state, spot);
      cleanUp(element);
      if (card) this.#putInCell(card, spot, element);
      if (element.dataset.card !== (card ?? "")) element.dataset.card = card ?? "";
      if (element instanceof HTMLButtonElement) label(element, spot, card, state.stock ?? 0);
    }
    const faceDown = (state.stock ?? 0) - (state.card ? 1 : 0);
    this.#pile?.setAttribute("data-pile", String(Math.min(3, Math.ceil(faceDown / 14))));
    this.#drawn = true;
  }

  /**
   * Starts the cards' animations. `show` must follow. This step needs no new
   * layout, so a slow phone can do it within the frame of a gesture.
   *
   * @param {BoardState} state
   */
  move(state) {
    const wanted = new Map([...this.spots.keys()].map((spot) => [cardAt(state, spot), spot]));
    // Everything is measured before anything is changed.
    const moving = [...this.#pieces]
      .filter(([card, { spot }]) => wanted.get(card) !== spot)
      .map(([card, { piece, spot }]) => {
        const to = wanted.get(card);
        const target = to === undefined ? null : { spot: to, box: this.boxOf(to) };
        const home = (piece.parentElement ?? this.element).getBoundingClientRect();
        return { card, piece, spot, target, home, from: piece.getBoundingClientRect() };
      });
    const leaving = moving.filter(({ target }) => !target).map(({ from }) => from);
    const placedOn = moving.find(({ spot }) => spot === "stock")?.target?.spot;
    for (const { card, piece, spot, target, home, from } of moving) {
      if (target) {
        this.#pieces.set(card, { piece, spot: target.spot });
        const isPushedOut = target.spot === "stock" && spot === placedOn;
        (isPushedOut ? pushOut : glide)(piece, from, home, target.box);
      } else {
        this.#pieces.delete(card);
        leave(piece, from, home, leaving.length === 2 ? between(leaving[0], leaving[1]) : from);
      }
    }
  }

  /** Points out these spots, and no others. @param {CellMarks} marks */
  mark(marks) {
    for (const [spot, element] of this.spots) {
      cleanUp(element);
      const names = MARK_NAMES.filter((name) => marks[name]?.includes(spot));
      for (const name of MARK_NAMES) element.classList.toggle(`is-${name}`, names.includes(name));
      element.classList.toggle("is-marked", names.length > 0);
    }
  }

  /** Lifts this card and no other, ahead of the other marks. @param {Spot | null} held */
  lift(held) {
    for (const [spot, element] of this.spots) element.classList.toggle("is-held", spot === held);
  }

  /** @param {Spot} spot */
  pieceAt(spot) {
    return [...this.#pieces.values()].find((each) => each.spot === spot)?.piece ?? null;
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

  /**
   * Makes the card a child of its spot.
   *
   * @param {string} card
   * @param {Spot} spot
   * @param {HTMLElement} element
   */
  #putInCell(card, spot, element) {
    const known = this.#pieces.get(card)?.piece;
    if (known) {
      if (known.parentElement !== element) adopt(element, known);
      return;
    }
    const piece = append(element, "span", { className: "piece", ariaHidden: "true" });
    drawCard(piece, card);
    this.#pieces.set(card, { piece, spot });
    if (this.#drawn) (spot === "stock" ? flip : appear)(piece);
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
  const key = spot === "stock" ? `${card} ${count}` : card;
  if (labelled.get(element) === key) return;
  labelled.set(element, key);
  if (spot !== "stock") return element.setAttribute("aria-label", cellName(spot, card));
  const stock = format(ngettext("stock of {count} card", "stock of {count} cards", count), {
    count,
  });
  const top = card ? cardName(card) : count ? gettext("face down") : gettext("empty");
  element.setAttribute("aria-label", `${top}, ${stock}`);
}
