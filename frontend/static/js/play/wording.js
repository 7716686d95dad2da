/** Describes a state, for the status line and for screen readers. */

import { placeName } from "./board/cells.js";
import { cardName } from "../shared/cards.js";
import { format, gettext, list, ngettext, pgettext } from "../shared/i18n.js";
import { LIVES, livesName } from "../shared/lives.js";
import { duration } from "../shared/time.js";
import { costALife, costlyCells, isBlocked, isForFun, isOver, removalsOf } from "./states.js";

/**
 * What the line above the board says.
 *
 * @param {GameView} view
 * @param {GameConnection} connection
 * @param {Remark | null} remark
 * @param {ViewEvents["ending"]} [ending]
 * @param {GameState | null} [before] the state that was shown before this one
 * @returns {StatusLine}
 */
export function statusLine(view, connection, remark, ending, before) {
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
    const won = certain.lives
      ? gettext("This is how to win without losing a life.")
      : gettext("This is how it could have been won.");
    const sentence = isOver(certain)
      ? won
      : format(gettext("Move {move} of {moves}, knowing the stock."), certain.demo);
    return [gettext("Demonstration"), sentence, "past"];
  }
  if (live && ending && isOver(state)) {
    return [ending.word, situation(state, false)[1], ending.tone];
  }
  if (live && idle && !isOver(state) && !state.ahead) {
    return [gettext("Paused"), gettext("No move has been made for a while."), "past"];
  }
  if (live) return [...situation(certain, plays, options, before), certain.phase];
  const place = format(gettext("Move {move} of {moves}"), { move, moves });
  if (state.result || idle) return [place, situation(certain, false, options, before)[1], "past"];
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
 * @param {GameState | null} [before] the state that was shown before this one
 * @returns {[string, string]}
 */
export function situation(state, plays, options, before = null) {
  if (state.ahead > 0) {
    return [gettext("Held back"), gettext("The rest shows once every racer has come this far.")];
  }
  if (state.phase === "won" && state.result && isForFun(state)) {
    const { score } = state.result;
    return [gettext("Won with help"), format(gettext("What counts is {score} of 52."), { score })];
  }
  if (state.phase === "won") return [gettext("Won!"), howWon(state)];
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
  if (isBlocked(state)) {
    const what = plays ? gettext("Put it on a marked card.") : noCellFor(state);
    const cost =
      state.lives === 1 ? gettext("That costs the last life.") : gettext("That costs a life.");
    return [gettext("Blocked"), `${what} ${cost}`];
  }
  if (costALife(before, state)) {
    const sentence = plays
      ? gettext("The {card} made room. Place it again.")
      : gettext("The {card} made room, and is placed again.");
    if (!state.lives) {
      return [gettext("Last life lost"), gettext("The next blocked face card ends the game.")];
    }
    return [gettext("Life lost"), format(sentence, { card: cardName(state.card ?? "") })];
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
function howWon({ lives }) {
  if (lives === null) return gettext("The whole court is in its place.");
  if (lives === LIVES) return gettext("Flawless, with all three lives.");
  if (lives === 0) return gettext("With no life to spare.");
  return format(gettext("With {lives} of 3 lives left."), { lives });
}

/** @param {GameState} state */
function whyLost(state) {
  const noCell = noCellFor(state);
  if (!noCell) return gettext("The board is full, and nothing makes ten.");
  return state.lives === 0 ? `${noCell} ${gettext("No life is left.")}` : noCell;
}

/** @param {GameState} state */
function noCellFor({ card }) {
  return {
    K: gettext("No corner is free for this king."),
    Q: gettext("No queen’s cell is free for this queen."),
    J: gettext("No jack’s cell is free for this jack."),
  }[card?.[0] ?? ""];
}

/** The result of a game that is played on for fun. @param {GameResult} result */
export function resultInWords({ outcome, score, lives, time_ms }) {
  // With lives, only a win's time counts.
  const [lost, helped] =
    lives === null
      ? [
          gettext("Result: lost, with {score} of 52 in {time}"),
          gettext("Result: {score} of 52 in {time}, with help"),
        ]
      : [gettext("Result: lost, with {score} of 52"), gettext("Result: {score} of 52, with help")];
  const time = duration(Math.floor(time_ms / 1000));
  return format(outcome === "lost" ? lost : helped, { score, time });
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
  const [phase, detail] = situation(state, plays, options, before);
  const wasReported = before?.waiting && before.version === state.version;
  const parts = before && !wasReported ? [lastMove(state, plays)] : [];
  if (state.waiting) return parts.join("");
  const lostLife = costALife(before, state);
  const isNewPhase = state.phase !== before?.phase || (before.waiting && !state.card);
  if (isNewPhase || isBlocked(state) || lostLife) {
    parts.push(/[!.]$/.test(phase) ? phase : `${phase}.`);
  }
  if (state.lives !== null && state.lives !== before?.lives)
    parts.push(`${livesName(state.lives)}.`);
  if (lostLife) parts.push(detail);
  if (state.card && !(lostLife && state.lives)) parts.push(nextCard(state.card));
  if (isBlocked(state)) {
    const cards = costlyCells(state).map(
      (it) => `${cardName(state.board[it] ?? "")}, ${placeName(it)}`,
    );
    parts.push(detail, format(gettext("Marked: {cards}."), { cards: cards.join("; ") }));
  } else if (state.phase === "clearing") {
    if (isNewPhase) parts.push(detail);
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
export function boardInWords({ board, card, lives }) {
  const names = board.map((placed) => (placed ? cardName(placed) : gettext("empty")));
  const rows = [1, 2, 3, 4].map((row) => {
    const cards = names.slice(row * 4 - 4, row * 4).join(", ");
    return format(gettext("Row {row}: {cards}."), { row, cards });
  });
  if (lives !== null) rows.push(`${livesName(lives)}.`);
  return [...rows, card ? nextCard(card) : ""].join(" ").trim();
}
