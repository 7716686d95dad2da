/** The rules, for relaxed games. They follow the server's `engine/rules.py` and `progress.py`. */

import { deal } from "../play/deal.js";

/** @typedef {readonly (string | null)[]} Cards The card on each cell, by rows. */

/**
 * A game at one moment, stock included. It is never changed: an action gives a new one.
 *
 * @typedef {object} Position
 * @property {GameState["rules"]} rules
 * @property {GameState["phase"]} phase
 * @property {GameState["reason"]} reason
 * @property {Cards} board
 * @property {readonly string[]} stock the cards not yet placed, the next one first
 * @property {readonly string[]} removed
 * @property {number | null} lives null under rules without lives
 * @property {Position | null} before the position that an undo goes back to
 * @property {number[]} move the cells of the move that led here from `before`
 */

/** The letter on each cell, by rows. */
export const MARKS = "KQQKJ..JJ..JKQQK";
export const CENTRE = ".";
export const CELLS = [...MARKS].map((_, cell) => cell);
const LIVES = 3;

/** What a number card counts; 0 for a face card and for no card. @param {string | null} card */
export function pips(card) {
  return card ? "A23456789T".indexOf(card[0]) + 1 : 0;
}

/** @param {string | null} card */
export function isFace(card) {
  return card !== null && !pips(card);
}

/**
 * The free cells on which a card may be placed, ascending.
 *
 * @param {Cards} board
 * @param {string} card
 */
export function openCells(board, card) {
  const isNumber = !isFace(card);
  return CELLS.filter((cell) => !board[cell] && (isNumber || MARKS[cell] === card[0]));
}

/** The cells of each ten and each pair that adds up to ten, ascending. @param {Cards} board */
export function removals(board) {
  const counts = board.map(pips);
  const found = [];
  for (const cell of CELLS) {
    if (counts[cell] === 10) found.push([cell]);
    else if (counts[cell]) {
      for (let partner = cell + 1; partner < counts.length; partner++) {
        if (counts[cell] + counts[partner] === 10) found.push([cell, partner]);
      }
    }
  }
  return found;
}

/**
 * A copy of a board in which some cells hold another card, or none.
 *
 * @param {Cards} board
 * @param {number[]} cells
 * @param {string | null} card
 * @returns {Cards}
 */
export function withCard(board, cells, card) {
  const copy = [...board];
  for (const cell of cells) copy[cell] = card;
  return copy;
}

/**
 * @param {string} seed a clean seed
 * @param {Position["rules"]} rules
 * @returns {Position}
 */
export function start(seed, rules) {
  return {
    rules,
    phase: "placing",
    reason: null,
    board: CELLS.map(() => null),
    stock: deal(seed),
    removed: [],
    lives: rules === "lives" ? LIVES : null,
    before: null,
    move: [],
  };
}

/** The face-up card: while placing, and when it found no place. @param {Position} position */
export function faceUp({ phase, reason, stock }) {
  return phase === "placing" || reason === "no_place" ? stock[0] : null;
}

/** Face cards placed plus number cards removed. @param {Position} position */
export function score({ board, removed }) {
  return removed.length + board.filter(isFace).length;
}

/** @param {Position} position */
export function isOver({ phase }) {
  return phase === "won" || phase === "lost";
}

/** Whether the face-up card must take a number card's cell. @param {Position} position */
export function isBlocked({ phase, lives, board, stock }) {
  return phase === "placing" && Boolean(lives) && !openCells(board, stock[0]).length;
}

/** Whether a ten or a pair could be taken now, if there is one. @param {Position} position */
export function mayRemove({ phase, rules }) {
  return phase === "clearing" || (phase === "placing" && rules === "easy");
}

/** @param {Position} position */
export function canUndo({ before, phase, reason }) {
  return before !== null && phase !== "won" && reason !== "resigned";
}

/** The cells that the face-up card may go on, ascending. @param {Position} position */
export function legalPlacements({ phase, lives, board, stock }) {
  if (phase !== "placing") return [];
  const open = openCells(board, stock[0]);
  if (open.length || !lives) return open;
  return CELLS.filter((cell) => MARKS[cell] === stock[0][0] && pips(board[cell]));
}

/** @param {Position} position */
export function legalRemovals(position) {
  return mayRemove(position) ? removals(position.board) : [];
}

/** The cells of each placement, and then of each removal. @param {Position} position */
export function legalMoves(position) {
  return [...legalPlacements(position).map((cell) => [cell]), ...legalRemovals(position)];
}

/**
 * What follows an action, or null if it is illegal.
 *
 * @param {Position} position
 * @param {Action["type"]} type
 * @param {number[]} cells only moves need them, and in any order
 * @returns {Position | null}
 */
export function after(position, type, cells = []) {
  switch (type) {
    case "place": {
      const isLegal = cells.length === 1 && legalPlacements(position).includes(cells[0]);
      return isLegal ? place(position, cells[0]) : null;
    }
    case "remove": {
      const pair = legalRemovals(position).find(
        (move) => move.length === cells.length && move.every((cell) => cells.includes(cell)),
      );
      return pair ? remove(position, pair) : null;
    }
    case "undo":
      return canUndo(position) ? position.before : null;
    case "resign":
      if (!isOver(position)) return { ...position, phase: "lost", reason: "resigned" };
      // It accepts a loss that could have been taken back.
      return canUndo(position) ? position : null;
    case "hint":
      return isOver(position) ? null : position;
    default:
      return null;
  }
}

/**
 * @param {Position} position
 * @param {number} cell one of `legalPlacements`
 * @returns {Position}
 */
export function place(position, cell) {
  const board = withCard(position.board, [cell], position.stock[0]);
  const stock = position.stock.slice(1);
  const placed = { ...position, board, stock, before: position, move: [cell] };
  const pushedOut = position.board[cell];
  if (pushedOut)
    return { ...placed, stock: [pushedOut, ...stock], lives: Number(placed.lives) - 1 };
  return settled(placed, !stock.length || !board.includes(null));
}

/**
 * @param {Position} position
 * @param {number[]} cells one of `legalRemovals`
 * @returns {Position}
 */
export function remove(position, cells) {
  const board = withCard(position.board, cells, null);
  const removed = [...position.removed, ...cells.map((cell) => String(position.board[cell]))];
  return settled(
    { ...position, phase: "placing", board, removed, before: position, move: cells },
    position.phase === "clearing",
  );
}

/**
 * The position with these cards, in the phase that the rules give it.
 *
 * @param {Position} placing
 * @param {boolean} mustClear whether the tens and pairs have to go before the next card comes
 * @returns {Position}
 */
function settled(placing, mustClear) {
  const { board, stock } = placing;
  if (mustClear && removals(board).length) return { ...placing, phase: "clearing" };
  if (!stock.length) return { ...placing, phase: "won" };
  if (!board.includes(null)) return { ...placing, phase: "lost", reason: "no_pairs" };
  if (legalPlacements(placing).length || legalRemovals(placing).length) return placing;
  return { ...placing, phase: "lost", reason: "no_place" };
}
