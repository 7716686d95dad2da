/** Turns taps and drops into moves. It sends only moves that the state lists as legal. */

import { cardAt } from "./board/cells.js";
import { getPreference } from "../shared/preferences.js";
import { warning, whyNotPicked, whyNotPlaced, whyNotRemoved } from "./illegal-moves.js";
import { beginsTurn, isBlocked, isSameMoment } from "./states.js";

/** A gesture this soon after a blocked face card has turned up was meant for another card. */
const BLOCKED_PAUSE_MS = 400;
/** The same for a new turn. */
const TURN_PAUSE_MS = 250;
/** If the player has not finished the last turn, a finger may be on its way. */
const MISSED_TURN_PAUSE_MS = 700;

export class MoveInput {
  /** The spot of the card that the player holds. @type {Spot | null} */
  held = null;
  /** The cell on which it would land. @type {Spot[]} */
  target = [];
  /** True while gestures are ignored, so that none spends a life or a turn by accident. */
  isPausing = false;
  #pauseTimer = 0;
  /** The version that the last move made here leads to. */
  #movedTo = -1;
  /** The held card, in case another tab or an undo removes it. @type {string | null} */
  #card = null;
  /** @type {Spot | null} */
  #lastTapped = null;
  /** The version and the cells of the move that was last warned of. */
  #warned = "";

  /**
   * @param {GameView} view
   * @param {Board} board
   * @param {() => void} onHold called when `held`, `target` or `isPausing` has changed without a move
   */
  constructor(view, board, onHold) {
    this.view = view;
    this.board = board;
    this.onHold = onHold;
    let before = view.state;
    view.on("show", () => {
      const { state } = view;
      if (!isSameMoment(before, state)) this.#pause(this.#pauseFor(before, state));
      before = state;
    });
    view.on("show", (state) => {
      if (this.held === null) return;
      if (!view.mayMove || cardAt(state, this.held) !== this.#card) this.hold(null);
    });
  }

  /** The cells of the legal moves, or of those that the held card is part of. @type {Spot[]} */
  get choices() {
    const { held } = this;
    const { legal } = this.view.shown;
    return (typeof held === "number" ? legal.filter((move) => move.includes(held)) : legal).flat();
  }

  /**
   * @param {Spot | null} spot
   * @param {Spot[]} [target]
   */
  hold(spot, target = []) {
    this.held = spot;
    this.target = target;
    this.#card = spot === null ? null : cardAt(this.view.shown, spot);
    this.board.lift(spot);
    this.onHold();
  }

  /**
   * @param {Spot} spot
   * @param {boolean} double whether it follows a tap on the same spot at once
   */
  tap(spot, double) {
    const repeated = double || (spot === this.#lastTapped && !this.#known());
    this.#lastTapped = spot;
    this.view.when(this.#known, () => this.#tap(spot, repeated), spot);
  }

  /** @type {Drag} */
  drag(from, covered) {
    this.hold(this.#isMovable(from) ? from : null, this.#moveOf(from, covered)?.slice(-1));
  }

  /** @type {Drag} */
  drop(from, covered) {
    this.#lastTapped = null;
    this.view.when(this.#known, () => this.#drop(from, covered), covered[0]);
  }

  /**
   * For how many milliseconds gestures are ignored once `state` has followed `before`.
   *
   * @param {GameState} before
   * @param {GameState} state
   */
  #pauseFor(before, state) {
    // After a hint or an undo, the card is no surprise.
    const surprises = isBlocked(state) && !["hint", "undo"].includes(state.last?.type ?? "");
    const least = surprises ? BLOCKED_PAUSE_MS : 0;
    if (!this.view.inTurns || !beginsTurn(before, state)) return least;
    const hasFinished = before.waiting || state.version === this.#movedTo;
    return Math.max(least, hasFinished ? TURN_PAUSE_MS : MISSED_TURN_PAUSE_MS);
  }

  /** @param {number} ms */
  #pause(ms) {
    clearTimeout(this.#pauseTimer);
    this.isPausing = ms > 0;
    if (!this.isPausing) return;
    this.#pauseTimer = setTimeout(() => {
      this.isPausing = false;
      this.onHold();
    }, ms);
  }

  /** False while the server has yet to turn the next card, or to begin the next phase. */
  #known = () => this.view.settled || this.view.shown.legal.length > 0;

  /** @type {MoveInput["tap"]} */
  #tap(spot, double) {
    const { mayMove, shown } = this.view;
    if (!mayMove) return;
    if (this.isPausing) return this.board.shake("stock");
    if (spot === this.held) return this.hold(null);
    if (shown.phase === "clearing") return this.#pick(spot);
    if (spot === "stock") return this.hold(spot);
    // A double click must not place a card that the player has had no time to see.
    if (double) return;
    // While a card of the board is held, a tap on an empty cell places nothing.
    if (this.#isMovable(spot) && (shown.board[spot] || typeof this.held === "number")) {
      this.#pick(spot);
    } else if (this.#isLegal(spot)) this.#play(spot);
    else this.#refuse(whyNotPlaced(shown, spot), "stock");
  }

  /** @param {Spot} spot */
  #pick(spot) {
    const { held } = this;
    const { shown } = this.view;
    if (spot !== "stock" && this.#isRemoval(spot)) return this.#play(spot);
    if (typeof held === "number" && spot !== "stock") {
      if (this.#isLegal(held, spot)) return this.#play(held, spot);
      if (!shown.board[spot]) return this.hold(null);
      return this.#refuse(whyNotRemoved(shown, held, spot), held, spot);
    }
    if (this.choices.includes(spot)) this.hold(spot);
    else this.#refuse(whyNotPicked(shown, spot), spot);
  }

  /** @type {Drag} */
  #drop(from, covered) {
    const { mayMove, shown } = this.view;
    if (!mayMove || this.isPausing) return this.hold(null);
    const move = this.#moveOf(from, covered);
    const [to] = covered;
    if (move) this.#play(...move);
    else if (!this.#isMovable(from)) this.#refuse(whyNotPicked(shown, from));
    else if (to === undefined) this.hold(null);
    else if (from === "stock") this.#refuse(whyNotPlaced(shown, to));
    else this.#refuse(whyNotRemoved(shown, from, to));
  }

  /**
   * The move that dropping a card here would make.
   *
   * @param {Spot} from
   * @param {number[]} covered
   */
  #moveOf(from, covered) {
    if (!this.#isMovable(from)) return undefined;
    if (from === "stock") {
      const { shown } = this.view;
      // A cell that the card only grazes must not cost a life.
      const aims = isBlocked(shown)
        ? covered.slice(0, 1)
        : covered.filter((to) => !shown.board[to]);
      return aims.map((to) => [to]).find((move) => this.#isLegal(...move));
    }
    const moves = [...covered.map((to) => [from, to]), [from]];
    return moves.find((move) => this.#isRemoval(...move));
  }

  /** @param {Spot} spot */
  #isMovable(spot) {
    const { phase, rules } = this.view.shown;
    return spot === "stock" ? phase === "placing" : phase === "clearing" || rules === "easy";
  }

  /** @param {number[]} cells */
  #isRemoval(...cells) {
    return Boolean(this.view.shown.board[cells[0]]) && this.#isLegal(...cells);
  }

  /** @param {number[]} cells */
  #isLegal(...cells) {
    const matches = (/** @type {number[]} */ move) => cells.every((cell) => move.includes(cell));
    return this.view.shown.legal.some((move) => move.length === cells.length && matches(move));
  }

  /** @param {number[]} cells */
  #play(...cells) {
    const { board, dangers, version } = this.view.shown;
    const move = `${version} ${cells.sort((a, b) => a - b)}`;
    const danger = dangers.find((each) => `${version} ${each.cells}` === move);
    if (danger && getPreference("warnings") && this.#warned !== move) {
      this.#warned = move;
      return this.#refuse(warning(danger.mark), ...cells);
    }
    this.held = null;
    this.target = [];
    this.#movedTo = version + 1;
    const removes = board[cells[0]] && !isBlocked(this.view.shown);
    this.view.act(removes ? { type: "remove", cells } : { type: "place", cell: cells[0] });
    this.board.lift(null);
  }

  /**
   * @param {string} why
   * @param {Spot[]} spots
   */
  #refuse(why, ...spots) {
    this.hold(null);
    for (const spot of spots) this.board.shake(spot);
    this.view.say(why, "wrong");
  }
}
