/** The practice in the waiting room: each rule as one move, on the board of the real game. */

import { MARKS } from "../../play/board/cells.js";
import { predict } from "../../play/states.js";
import { gettext } from "../../shared/i18n.js";
import { LIVES } from "../../shared/lives.js";

/** It stands in for a game's id. */
export const LESSON = "lesson";
/** How long a move is left to be seen before the next step. */
const STEP_MS = 600;
const CELLS = [...Array(16).keys()];
/** They fill the board. The first three go to the centre, and only they make a ten with anything. */
const FILLERS = "3C TH 9S 2H 4S 9D 2C 4D 9C 2S 4H 9H 2D".split(" ");

/** A board on which nothing has been played, and nothing can be. */
export const BLANK = /** @type {GameState} */ (
  /** @type {unknown} */ ({
    ...{ id: "", version: 0, rules: "lives", lives: LIVES, phase: "placing", waiting: true },
    ...{ board: CELLS.map(() => null), card: null, stock: 52, removed: [], score: 0 },
    ...{ legal: [], dangers: [], last: null, hint: null, reason: null, result: null },
  })
);

/** @typedef {[text: string, changes: Partial<GameState>]} Step */

/** Each makes the next step from the board that the last one has left. */
const STEPS = /** @type {((board: GameState["board"]) => Step)[]} */ ([
  () => [
    gettext("Try it while you wait! A king goes in a corner. Tap one."),
    { card: "KH", legal: movesTo(marked("K")) },
  ],
  () => [
    gettext("Queens and jacks have their own cells too. Tap a lit one."),
    { card: "QS", legal: movesTo(marked("Q")) },
  ],
  (board) => [
    gettext("A number card goes anywhere. The centre is best, as no face card needs it."),
    { card: "7D", legal: movesTo(empty(board)) },
  ],
  (board) => {
    const free = empty(board).sort((a, b) => Number(MARKS[a] !== ".") - Number(MARKS[b] !== "."));
    const full = board.map((card, cell) => card ?? FILLERS[free.indexOf(cell)]);
    const legal = [["7D", "3C"], ["TH"]].map((cards) => cards.map((card) => full.indexOf(card)));
    return [
      gettext("Soon the board is full. Then take off what makes ten: tap 7 and 3, and then 10."),
      { phase: "clearing", board: full, legal },
    ];
  },
  (board) => {
    const rank = marked("J").every((cell) => board[cell]) ? "J" : "K";
    return [
      gettext("No free cell for a face card? Put it on a marked card. That costs a life."),
      {
        phase: "placing",
        card: `${rank}C`,
        legal: movesTo(marked(rank).filter((cell) => board[cell] !== "KH")),
      },
    ];
  },
  (board) => [gettext("Now place the card that made room."), { legal: movesTo(empty(board)) }],
  () => [gettext("That is all. Good luck!"), { waiting: true }],
]);

/** @param {string} rank */
function marked(rank) {
  return CELLS.filter((cell) => MARKS[cell] === rank);
}

/** @param {GameState["board"]} board */
function empty(board) {
  return CELLS.filter((cell) => !board[cell]);
}

/** @param {number[]} cells */
function movesTo(cells) {
  return cells.map((cell) => [cell]);
}

/**
 * Stands in for a game's connection, and answers as the server would.
 *
 * @param {(message: {type: "state", state: GameState}) => void} onMessage
 * @param {(text: string, isLast: boolean) => void} onStep
 * @returns {LiveSocket}
 */
export function openLesson(onMessage, onStep) {
  let [state, step, timer, isOpen] = [{ ...BLANK, id: LESSON }, 0, 0, true];
  /** A view expects its answer only once it has sent. @param {GameState} next */
  function answer(next) {
    state = next;
    queueMicrotask(() => isOpen && onMessage({ type: "state", state: next }));
  }

  function nextStep() {
    const [text, changes] = STEPS[step++](state.board);
    onStep(text, step === STEPS.length);
    answer({ ...state, waiting: false, ...changes });
  }

  /** @param {Action} action */
  function send(action) {
    state = predict(state, action);
    if (state.legal.length) answer(state);
    else if (state.card) nextStep();
    else {
      answer({ ...state, waiting: true });
      timer = setTimeout(nextStep, STEP_MS);
    }
    return true;
  }

  function close() {
    isOpen = false;
    clearTimeout(timer);
  }

  nextStep();
  return { send, ping() {}, close };
}
