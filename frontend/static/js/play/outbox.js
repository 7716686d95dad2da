/**
 * The player's actions on their way to the server.
 *
 * Each names the version that it was made on, so sending it again can never move twice.
 */

import { cellsOf } from "./states.js";

const RESEND_MS = 1500;
/** Refusals that say nothing against the action itself. */
const PASSING = ["stale", "too_fast", "unavailable"];

export class Outbox {
  /** Those not yet answered, oldest first. @type {Action[]} */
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
    return this.actions.length > 0 || made(actions[actions.length - 1], state);
  }

  /** Forgets what `state` has answered. @param {GameState} state */
  settle(state) {
    const newest = this.actions.findLast(({ version }) => version < state.version);
    this.actions = this.actions.filter(({ version }) => version >= state.version);
    // Another tab moved first: what is left was meant for a board that never came about.
    const overtaken = newest && !made(newest, state);
    if (overtaken || this.actions[0]?.version !== state.version) this.actions = [];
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
    if (PASSING.includes(refusal.code)) return false;
    this.actions = this.actions.filter(({ version }) => version < (refusal.version ?? 0));
    return true;
  }

  /** For a new connection, which knows nothing of what the last one was sent. */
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
    if (this.actions.length) this.#timer ||= setTimeout(() => this.#overdue(), RESEND_MS);
  }

  #overdue() {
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
function made(action, { version, last }) {
  if (version !== action.version + 1 || last?.type !== action.type) return false;
  return cellsOf(action).every((cell) => last.cells.includes(cell));
}
