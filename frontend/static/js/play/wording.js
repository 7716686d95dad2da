/** Describes a state, for the status line and for screen readers. */

import { placeName } from "./board/cells.js";
import { cardName } from "../shared/cards.js";
import { format, gettext, list, ngettext, pgettext } from "../shared/i18n.js";
import { isForFun, isOver, removalsOf } from "./states.js";

/**
 * What the line above the board says.
 *
 * @param {GameView} view
 * @param {SocketStatus} connection
 * @param {Remark | null} remark
 * @param {ViewEvents["ending"]} [ending]
 * @returns {[word: string, sentence: string, tone: string]}
 */
export function statusLine(view, connection, remark, ending) {
  const { state, certain, live, plays, settled, idle, options } = view;
  if (connection === "gone") return ["", gettext("This game has been deleted."), "wrong"];
  if (connection === "refused") return ["", remark?.text ?? gettext("Disconnected"), "wrong"];
  if (connection === "reconnecting") {
    const kept = settled ? "" : gettext("Your move is kept, and will be sent.");
    return [gettext("Reconnecting…"), kept, "offline"];
  }
  if (remark) return ["", remark.text, remark.tone];
  const [move, moves] = [certain.version, state.version];
  if (certain.demo) {
    const sentence = isOver(certain)
      ? gettext("This is how it could have been won.")
      : format(gettext("Move {move} of {moves}, knowing the stock."), certain.demo);
    return [gettext("Demonstration"), sentence, "past"];
  }
  if (live && ending && isOver(state)) {
    return [ending.word, situation(state, false)[1], ending.tone];
  }
  if (live && idle && !isOver(state) && !state.ahead) {
    return [gettext("Paused"), gettext("No move has been made for a while."), "past"];
  }
  if (live) return [...situation(certain, plays, options), certain.phase];
  const place = format(gettext("Move {move} of {moves}"), { move, moves });
  if (state.result || idle) return [place, situation(certain, false)[1], "past"];
  const count = moves - move;
  const behind = ngettext("{count} move behind live", "{count} moves behind live", count);
  return [place, format(behind, { count }), "past"];
}

/**
 * A word for the phase, and a sentence on what to do or on how it ended.
 *
 * @param {GameState} state
 * @param {boolean} plays whether the reader is to move
 * @param {PageOptions} [options]
 * @returns {[string, string]}
 */
export function situation(state, plays, options) {
  if (state.ahead > 0) {
    return [gettext("Held back"), gettext("The rest shows once every racer has come this far.")];
  }
  if (state.phase === "won" && state.result && isForFun(state)) {
    const { score } = state.result;
    return [gettext("Won with help"), format(gettext("What counts is {score} of 52."), { score })];
  }
  if (state.phase === "won") return [gettext("Won!"), gettext("The whole court is in its place.")];
  if (state.reason === "resigned") {
    return [gettext("Given up"), gettext("The game was not played to its end.")];
  }
  if (state.phase === "lost") {
    // Without a result, the loss can still be undone.
    if (!state.result) return [gettext("Stuck"), whyLost(state)];
    const word = plays ? gettext("Not this time") : gettext("Lost");
    return [options?.lost_label ?? word, whyLost(state)];
  }
  if (state.phase === "clearing") {
    return plays
      ? [pgettext("order", "Clear"), gettext("Remove tens, and pairs that make ten.")]
      : [gettext("Clearing"), gettext("Tens and pairs that make ten come off.")];
  }
  if (!plays) return [gettext("Placing"), state.card ? nextCard(state.card) : ""];
  const removals = removalsOf(state).length;
  if (removals && removals === state.legal.length) {
    return [gettext("Make room"), `${whyLost(state)} ${gettext("Take the lit cards off.")}`];
  }
  if (removals) return [gettext("Ten!"), gettext("Take the lit cards off, or place the next one.")];
  const where = {
    K: gettext("The king goes in a corner."),
    Q: gettext("The queen goes on the top or bottom edge."),
    J: gettext("The jack goes on the left or right edge."),
  }[state.card?.[0] ?? ""];
  return [pgettext("order", "Place"), where ?? gettext("This card goes on any empty cell.")];
}

/** @param {GameState} state */
function whyLost({ card }) {
  const blocked = {
    K: gettext("No corner is free for this king."),
    Q: gettext("No queen’s cell is free for this queen."),
    J: gettext("No jack’s cell is free for this jack."),
  }[card?.[0] ?? ""];
  return blocked ?? gettext("The board is full, and nothing makes ten.");
}

/** @param {string} card */
function nextCard(card) {
  return format(gettext("Next card: {card}."), { card: cardName(card) });
}

/**
 * Tells a screen reader what has changed from `before` to `state`.
 *
 * @param {GameState | null} before
 * @param {GameState} state
 * @param {boolean} plays
 * @param {PageOptions} [options]
 */
export function report(before, state, plays, options) {
  const [phase, detail] = situation(state, plays, options);
  const parts = before ? [lastMove(state, plays)] : [];
  if (state.phase !== before?.phase) parts.push(/[!.]$/.test(phase) ? phase : `${phase}.`);
  if (state.card) parts.push(nextCard(state.card));
  if (state.phase === "clearing") {
    if (before?.phase !== "clearing") parts.push(detail);
    const count = state.legal.length;
    const choices = ngettext("{count} possible removal.", "{count} possible removals.", count);
    parts.push(format(choices, { count }));
  } else if (removalsOf(state).length) {
    const cards = removalsOf(state)[0].map((cell) => cardName(state.board[cell] ?? ""));
    parts.push(format(gettext("Can be removed: {cards}."), { cards: list.format(cards) }));
  } else if (state.phase !== "placing") {
    parts.push(detail, format(gettext("Score {score} of 52."), { score: state.score }));
  }
  return parts.join(" ").trim();
}

/**
 * @param {GameState} state
 * @param {boolean} plays
 */
function lastMove({ last, board, removed, hint }, plays) {
  if (hint) return format(gettext("Hint: {cells}."), { cells: list.format(hint.map(placeName)) });
  if (last?.type === "undo") return gettext("Move taken back.");
  if (last?.type === "remove") {
    const cards = list.format(removed.slice(-last.cells.length).map(cardName));
    return format(gettext("Removed: {cards}."), { cards });
  }
  // The player knows where the card went, and is waiting to hear the next one.
  if (last?.type !== "place" || plays) return "";
  const [cell] = last.cells;
  const values = { card: cardName(board[cell] ?? ""), cell: placeName(cell) };
  return format(gettext("Placed: {card}, {cell}."), values);
}

/** The whole board, row by row. @param {GameState} state */
export function boardInWords({ board, card }) {
  const names = board.map((placed) => (placed ? cardName(placed) : gettext("empty")));
  const rows = [1, 2, 3, 4].map((row) => {
    const cards = names.slice(row * 4 - 4, row * 4).join(", ");
    return format(gettext("Row {row}: {cards}."), { row, cards });
  });
  return [...rows, card ? nextCard(card) : ""].join(" ").trim();
}
