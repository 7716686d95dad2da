/**
 * The player's actions on their way to the server.
 *
 * Each names the version that it was made on, so sending it again can never move twice.
 */

const RESEND_MS = 1500;
/** Refusals that say nothing against the action itself. */
const PASSING = ["stale", "too_fast", "unavailable"];

export class Outbox {
  /** @type {{action: Action, sent: boolean}[]} */
  #entries = [];
  #socket;
  #timer = 0;

  /** @param {LiveSocket} socket */
  constructor(socket) {
    this.#socket = socket;
  }

  get actions() {
    return this.#entries.map((entry) => entry.action);
  }

  /** @param {Action} action */
  add(action) {
    this.#entries.push({ action, sent: false });
    this.#flush();
  }

  /**
   * Forgets what `state` has answered.
   *
   * @param {GameState} state
   */
  settle(state) {
    const answered = this.actions.filter((action) => action.version < state.version);
    const newest = answered.at(-1);
    this.#entries.splice(0, answered.length);
    // Another tab moved first: what is left was meant for a board that never came about.
    const overtaken = newest && !made(newest, state);
    if (overtaken || this.actions[0]?.version !== state.version) this.#entries = [];
    if (newest || !this.#entries.length) this.#stopTimer();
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
    this.#entries = this.#entries.filter(({ action }) => action.version < (refusal.version ?? 0));
    return true;
  }

  /** For a new connection, which knows nothing of what the last one was sent. */
  resend() {
    this.#stopTimer();
    for (const entry of this.#entries) entry.sent = false;
    this.#flush();
  }

  #flush() {
    for (const [index, entry] of this.#entries.entries()) {
      // A removal names its cards, so it can follow at once. Any other action could mean
      // something else if the one before it fails, and waits for its turn.
      if (index > 0 && entry.action.type !== "remove") break;
      entry.sent ||= this.#socket.send(entry.action);
    }
    if (this.#entries.length) this.#timer ||= setTimeout(() => this.#overdue(), RESEND_MS);
  }

  #overdue() {
    this.resend();
    this.#socket.ping();
  }

  #stopTimer() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}

/** @param {Action} action */
export function cellsOf(action) {
  return action.cell === undefined ? (action.cells ?? []) : [action.cell];
}

/**
 * @param {Action} action
 * @param {GameState} state
 */
function made(action, { version, last }) {
  const cells = cellsOf(action);
  if (version !== action.version + 1 || last?.type !== action.type) return false;
  return cells.every((cell) => last.cells.includes(cell));
}
