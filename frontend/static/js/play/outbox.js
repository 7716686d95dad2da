/**
 * Holds the player's actions until the server has answered them.
 *
 * Each action names its version, so sending it again never moves twice.
 */

import { cellsOf } from "./states.js";

const RESEND_MS = 1500;
/** After these refusals, the same action can still succeed. */
const TEMPORARY = ["stale", "too_fast", "unavailable"];

export class Outbox {
  /** The unanswered actions, oldest first. @type {Action[]} */
  actions = [];
  #sent = new WeakSet();
  #timer = 0;

  /**
   * @param {ViewConfig["send"]} send
   * @param {ViewConfig["ping"]} ping
   */
  constructor(send, ping) {
    this.send = send;
    this.ping = ping;
  }

  /** @param {Action} action */
  add(action) {
    this.actions.push(action);
    this.#flush();
  }

  /**
   * @param {Action[]} actions
   * @param {GameState} state
   * @returns {boolean} whether each is now either made or on its way
   */
  restore(actions, state) {
    this.actions = actions;
    this.settle(state);
    return this.actions.length > 0 || wasMade(actions[actions.length - 1], state);
  }

  /** Forgets what `state` has answered. @param {GameState} state */
  settle(state) {
    const newest = this.actions.findLast(({ version }) => version < state.version);
    this.actions = this.actions.filter(({ version }) => version >= state.version);
    // If another tab moved first, the remaining actions no longer fit the board.
    const isOutdated = newest && !wasMade(newest, state);
    if (isOutdated || this.actions[0]?.version !== state.version) this.actions = [];
    if (newest || !this.actions.length) this.#stopTimer();
    this.#flush();
  }

  /**
   * Drops a refused action with all that builds on it, unless a later try may succeed.
   *
   * @param {Refusal} refusal
   * @returns {boolean} whether it is final
   */
  refuse(refusal) {
    if (TEMPORARY.includes(refusal.code)) return false;
    this.actions = this.actions.filter(({ version }) => version < (refusal.version ?? 0));
    return true;
  }

  /** Sends the actions again, as a new connection needs. */
  resend() {
    this.#stopTimer();
    this.#sent = new WeakSet();
    this.#flush();
  }

  #flush() {
    for (const [index, action] of this.actions.entries()) {
      // A removal names its cards, so it can follow at once. Any other action could mean
      // something else if the one before it fails, and waits for its turn.
      if (index > 0 && action.type !== "remove") break;
      if (this.#sent.has(action)) continue;
      this.#sent.add(action);
      this.send?.(action);
    }
    if (this.actions.length) this.#timer ||= setTimeout(() => this.#onOverdue(), RESEND_MS);
  }

  #onOverdue() {
    this.resend();
    this.ping?.();
  }

  #stopTimer() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}

/**
 * @param {Action} action
 * @param {GameState} state
 */
function wasMade(action, { version, last }) {
  if (version !== action.version + 1 || last?.type !== action.type) return false;
  return cellsOf(action).every((cell) => last.cells.includes(cell));
}
