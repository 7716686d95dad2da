/** Help that does not look at the order of the stock: the risk, the warnings and a plain hint. */

import {
  CELLS,
  CENTRE,
  MARKS,
  faceUp,
  isBlocked,
  isFace,
  legalMoves,
  legalPlacements,
  legalRemovals,
  mayRemove,
  openCells,
  pips,
  removals,
  withCard,
} from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */
/** @typedef {import("./rules.js").Cards} Cards */
/** @typedef {NonNullable<GameState["hint_why"]>} Why */

/**
 * The share of the face-down cards that end the game or cost a life, after the safest way to the
 * next card. It is null if no further card will be turned, and under the easy rules.
 *
 * @param {Position} position
 */
export function risk(position) {
  const unseen = position.stock.slice(faceUp(position) ? 1 : 0);
  if (!unseen.length || position.rules === "easy") return null;
  const counts = boardsAtNextCard(position).map(
    (board) => unseen.filter((card) => isDeadly(board, card)).length,
  );
  return counts.length ? Math.min(...counts) / unseen.length : null;
}

/**
 * @param {Cards} board
 * @param {string} card
 */
function isDeadly(board, card) {
  const fillsBoard = board.indexOf(null) === board.lastIndexOf(null);
  if (!fillsBoard || removals(board).length) return !openCells(board, card).length;
  return !removals(withCard(board, [board.indexOf(null)], card)).length;
}

/**
 * @param {Position} position
 * @returns {Cards[]}
 */
function boardsAtNextCard(position) {
  if (position.phase === "clearing") return cleared(position.board);
  return legalPlacements(position).flatMap((cell) => {
    const board = withCard(position.board, [cell], position.stock[0]);
    const pushedOut = position.board[cell];
    if (pushedOut) return boardsAtNextCard({ ...position, board, stock: [pushedOut] });
    if (board.includes(null)) return [board];
    return removals(board).length ? cleared(board) : [];
  });
}

/**
 * Each board that clearing can leave: of equal cards, the player chooses which ones go.
 *
 * @param {Cards} full
 */
function cleared(full) {
  let boards = [full];
  // Every way takes as many steps, and each step clears the lowest card that can still go.
  for (;;) {
    const lowest = Math.min(...removals(boards[0]).flatMap((cells) => pipsOn(boards[0], cells)));
    if (lowest === Infinity) return boards;
    const next = boards.flatMap((board) =>
      removals(board)
        .filter((cells) => pipsOn(board, cells).includes(lowest))
        .map((cells) => withCard(board, cells, null)),
    );
    boards = [...new Map(next.map((board) => [String(board), board])).values()];
  }
}

/**
 * @param {Cards} board
 * @param {number[]} cells
 */
function pipsOn(board, cells) {
  return cells.map((cell) => pips(board[cell]));
}

/**
 * The moves that leave a face card without a cell while another would not, with its letter.
 *
 * @param {Position} position
 * @returns {GameState["dangers"]}
 */
export function dangers(position) {
  if (isBlocked(position)) return [];
  const { board } = position;
  const moves = legalMoves(position);
  const before = shutOut(board, mayRemove(position));
  const found = moves.flatMap((cells) => {
    const next = withCard(board, cells, board[cells[0]] ? null : faceUp(position));
    const mark = shutOut(next, mayRemove(position)).find((each) => !before.includes(each));
    return mark ? [{ cells, mark }] : [];
  });
  return found.length < moves.length ? found : [];
}

/**
 * The letters of the face cards that are still to come, and would find no cell.
 *
 * @param {Cards} board
 * @param {boolean} canRemove
 */
function shutOut(board, canRemove) {
  const leaving = canRemove ? removals(board).flat() : [];
  return [..."JKQ"].filter((mark) => {
    const awaiting = CELLS.filter((cell) => MARKS[cell] === mark && !isFace(board[cell]));
    return awaiting.length && awaiting.every((cell) => board[cell] && !leaving.includes(cell));
  });
}

/**
 * Removes if it can, the centre last. Fills the centre, and then the zone with most free cells.
 *
 * @param {Position} position one that is not over
 * @returns {number[]} the move's cells
 */
export function centreFirst(position) {
  const pairs = legalRemovals(position);
  if (pairs.length) {
    return best(pairs, (cells) => -cells.filter((cell) => MARKS[cell] === CENTRE).length);
  }
  const free = CELLS.filter((cell) => !position.board[cell]);
  const room = (/** @type {string} */ mark) => free.filter((cell) => MARKS[cell] === mark).length;
  const appeal = (/** @type {number} */ cell) =>
    MARKS[cell] === CENTRE ? Infinity : room(MARKS[cell]);
  return [best(legalPlacements(position), appeal)];
}

/**
 * The first of the options with the most appeal.
 *
 * @template T
 * @param {T[]} options
 * @param {(option: T) => number} appeal
 */
function best(options, appeal) {
  const appeals = options.map(appeal);
  return options[appeals.indexOf(Math.max(...appeals))];
}

/**
 * The move of `centreFirst`, with a reason that can be checked on the board.
 *
 * @param {Position} position one that is not over
 * @returns {{cells: number[], why: Why}}
 */
export function plainHint(position) {
  const cells = centreFirst(position);
  return { cells, why: reasonFor(position, cells) };
}

/**
 * @param {Position} position
 * @param {number[]} cells
 * @returns {Why}
 */
function reasonFor(position, cells) {
  const { board, stock, rules } = position;
  const occupant = board[cells[0]];
  if (occupant && isBlocked(position)) return { code: "blocked", card: occupant };
  if (occupant) return rules === "easy" ? { code: "makes_room" } : reasonToClear(board, cells);
  if (isFace(stock[0])) return { code: "face", mark: stock[0][0] };
  return { code: MARKS[cells[0]] === CENTRE ? "centre" : "roomy" };
}

/**
 * @param {Cards} board
 * @param {number[]} cells
 * @returns {Why}
 */
function reasonToClear(board, cells) {
  const ends = cleared(board);
  const spare = cells.filter((cell) => ends.some((end) => end[cell]));
  if (!spare.length) return { code: "must_go" };
  const hasEqualElsewhere = (/** @type {number} */ cell) =>
    CELLS.some((other) => MARKS[other] !== MARKS[cell] && pips(board[other]) === pips(board[cell]));
  const freed = spare.find((cell) => MARKS[cell] !== CENTRE && hasEqualElsewhere(cell));
  return freed === undefined ? { code: "makes_room" } : { code: "frees", mark: MARKS[freed] };
}
