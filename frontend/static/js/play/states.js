/** Helpers that read a state. They know none of the rules. */

import { LIVES } from "../shared/lives.js";

/** @typedef {Pick<GameState, "phase" | "board" | "card" | "legal" | "lives">} BoardState */

/** @param {GameState} state */
export function isOver({ phase }) {
  return phase === "won" || phase === "lost";
}

/**
 * Whether the board no longer counts: help has written the result, or a loss was taken back.
 *
 * @param {GameState} state
 */
export function isForFun({ result, phase, reason, score }) {
  if (result?.outcome !== "lost") return result?.outcome === "assisted";
  return phase !== "lost" || reason === "resigned" || score !== result.score;
}

/** The cells that a blocked face card can take, for a life. @param {BoardState} state */
export function costlyCells({ lives, phase, legal, board }) {
  return lives && phase === "placing" ? legal.flat().filter((cell) => board[cell]) : [];
}

/** @param {BoardState} state */
export function isBlocked(state) {
  return costlyCells(state).length > 0;
}

/** @param {GameState} state */
export function hasNeededALife(state) {
  return isBlocked(state) || (state.lives ?? LIVES) < LIVES;
}

/**
 * Whether the one move from `before` to `state` cost a life.
 *
 * @param {BoardState | null} before
 * @param {BoardState} state
 */
export function costALife(before, { lives, board, card }) {
  if (lives === null || before?.lives !== lives + 1) return false;
  return card !== null && board[before.board.indexOf(card)] === before.card;
}

/**
 * Whether nothing has happened in between. A new turn leaves the version as it is.
 *
 * @param {GameState | null} one
 * @param {GameState} other
 */
export function isSameMoment(one, { id, version, waiting }) {
  return one !== null && one.id === id && one.version === version && one.waiting === waiting;
}

/**
 * In a game of turns, whether one has begun since `before`. The wait for it may not have been sent.
 *
 * @param {GameState} before
 * @param {GameState} state
 */
export function beginsTurn(before, state) {
  if (state.waiting || costALife(before, state)) return false;
  return before.waiting || state.card !== before.card || state.phase !== before.phase;
}

/** The legal moves that take cards off. @param {GameState} state */
export function removalsOf(state) {
  return isBlocked(state) ? [] : state.legal.filter(([cell]) => state.board[cell]);
}

/** @param {Action} action */
export function cellsOf(action) {
  return action.cell === undefined ? (action.cells ?? []) : [action.cell];
}

/**
 * Predicts the state after an action, so that the cards move before the server answers.
 * An empty `legal` in the outcome means that only the server can say how play goes on.
 *
 * @param {GameState} state
 * @param {Action} action
 * @returns {GameState}
 */
export function predict(state, action) {
  const cells = cellsOf(action);
  const last = { type: action.type, cells };
  const next = { ...state, version: state.version + 1, last, hint: null, legal: [], dangers: [] };
  if (action.type === "place") {
    const board = state.board.with(cells[0], state.card);
    const card = state.board[cells[0]];
    if (card && state.lives) return { ...next, board, card, lives: state.lives - 1 };
    return { ...next, board, card: null, stock: state.stock - 1 };
  }
  if (action.type === "remove") {
    const others = state.legal.filter((move) => !move.some((cell) => cells.includes(cell)));
    return {
      ...next,
      board: state.board.map((card, cell) => (cells.includes(cell) ? null : card)),
      removed: [...state.removed, ...cells.flatMap((cell) => state.board[cell] ?? [])],
      // With a card face up, the cells that come free may be for it too.
      legal: state.card ? [] : others,
    };
  }
  return action.type === "undo" ? { ...next, ...takenBack(state) } : next;
}

/**
 * @param {GameState} state
 * @returns {Partial<GameState>}
 */
function takenBack({ last, board, removed, stock, rules, lives }) {
  if (last?.type === "place") {
    const [cell] = last.cells;
    const card = board[cell];
    // Only the server knows whether it was this face card that cost a life.
    if ((lives ?? LIVES) < LIVES && /^[KQJ]/.test(card ?? "")) return {};
    return {
      phase: "placing",
      reason: null,
      board: board.with(cell, null),
      card,
      stock: stock + 1,
    };
  }
  if (last?.type === "remove") {
    const returning = removed.slice(-last.cells.length);
    return {
      // Under the easy rules, only the server knows in which phase it was made.
      ...(rules !== "easy" && { phase: "clearing", reason: null, card: null }),
      board: board.map((card, cell) => returning[last.cells.indexOf(cell)] ?? card),
      removed: removed.slice(0, -last.cells.length),
    };
  }
  return {};
}
