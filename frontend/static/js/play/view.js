/** A GameView plays or shows one game. Make one with `createGameView`. */

import { find } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { afterFrame } from "../shared/time.js";
import { attachBoard } from "./attach-board.js";
import { Outbox } from "./outbox.js";
import { isOver, predict } from "./states.js";

/** Gestures that have waited this long for the server are dropped. */
const MAX_QUEUE_WAIT_MS = 1500;

/**
 * Shows a game on the board and the stock within `element`, and turns gestures there into actions.
 *
 * @param {HTMLElement} element
 * @param {ViewConfig} config
 */
export function createGameView(element, config) {
  const view = new GameView(element, config);
  attachBoard(view);
  return view;
}

/** Holds the game's state. It draws nothing: its parts listen to its `ViewEvents`. */
export class GameView {
  /** @type {Map<string, ((detail: any) => void)[]>} */
  #listeners = new Map();
  /** @type {GameState | null} */
  #preview = null;
  /** True when "cards" has been emitted, and "show" has not. */
  #needsShow = false;
  #outbox;
  /**
   * Gestures that wait for the server.
   * @type {{ready: () => boolean, run: () => void, spot?: Spot}[]}
   */
  #queue = [];
  #queueTimer = 0;
  /** What a preview points out on the board. @type {CellMarks} */
  marks = {};
  /** For a spectator: whether no further move is to be expected soon. */
  idle = false;

  /**
   * @param {HTMLElement} element
   * @param {ViewConfig} config
   */
  constructor(element, { state, options = {}, send, ping, inTurns = false }) {
    this.element = element;
    this.options = options;
    this.inTurns = inTurns;
    /** The newest state received. */
    this.state = state;
    /** What the board shows: a preview, or else `state` with the unanswered actions made. */
    this.shown = state;
    /** Whether this is the viewer's own game. */
    this.plays = send !== undefined;
    this.#outbox = new Outbox(send, ping);
  }

  /** Whether the board shows the game as it stands, and not a preview. */
  get live() {
    return this.#preview === null;
  }

  /** Like `shown`, but without the predicted moves. */
  get certain() {
    return this.#preview ?? this.state;
  }

  /** Whether every action has been answered. */
  get settled() {
    return this.#outbox.actions.length === 0;
  }

  /** @type {readonly Action[]} */
  get unanswered() {
    return this.#outbox.actions;
  }

  get mayMove() {
    return this.plays && this.live && !isOver(this.shown) && !this.shown.waiting;
  }

  /** The cell that the keyboard enters the board at. */
  get cursor() {
    return find('.cell[tabindex="0"]', this.element);
  }

  /** The spots of the gestures that wait. */
  get queued() {
    return this.#queue.flatMap(({ spot }) => spot ?? []);
  }

  /**
   * @template {keyof ViewEvents} Type
   * @param {Type} type
   * @param {(detail: ViewEvents[Type]) => void} listener
   */
  on(type, listener) {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  /**
   * Like `on`, and calls `listener` now as well.
   *
   * @param {"state" | "show"} type
   * @param {(state: GameState) => void} listener
   */
  watch(type, listener) {
    this.on(type, listener);
    listener(type === "show" ? this.shown : this.state);
  }

  /**
   * Makes an action. The cards move in this frame, and the other parts follow in the next.
   *
   * @param {Omit<Action, "version">} intent
   */
  act(intent) {
    this.#preview = null;
    this.marks = {};
    this.#outbox.add({ ...intent, version: this.state.version + this.#outbox.actions.length });
    this.#moveCards();
    afterFrame(() => this.#showRest());
  }

  /**
   * Resends the actions that were unanswered when an earlier page closed.
   *
   * @param {Action[]} actions
   * @returns {boolean} false if the game has gone another way
   */
  restore(actions) {
    const fit = this.#outbox.restore(actions, this.state);
    this.#refresh();
    return fit;
  }

  /**
   * Runs a gesture now if it is `ready`, and otherwise queues it. In a game of turns it is dropped
   * instead, because it would be run on a card that the player has not seen.
   *
   * @param {() => boolean} ready
   * @param {() => void} run
   * @param {Spot} [spot] shown as queued meanwhile
   */
  when(ready, run, spot) {
    if (!this.#queue.length && ready()) return run();
    if (this.inTurns) return;
    if (this.#queue.push({ ready, run, spot }) === 1) this.#startQueueTimer();
    this.#refresh();
  }

  /** Takes a state, a refusal, or any other message of a game's socket. @param {any} message */
  receive(message) {
    if (message.type === "state") {
      if (message.state.id !== this.state.id) this.#outbox.actions = [];
      this.state = message.state;
      this.#outbox.settle(this.state);
      this.#refresh();
      this.#runQueue();
      this.#emit("state", this.state);
    } else if (message.type !== "error") {
      if (message.type === "connection" && message.status === "open") this.#outbox.resend();
      this.#emit(message.type, message);
    } else if (this.#outbox.refuse(message)) {
      this.#refresh();
      this.say(message.message, "wrong");
    }
  }

  /**
   * Shows another state until `resume`. No move can be made meanwhile.
   *
   * @param {GameState | null} state
   * @param {CellMarks} [marks]
   */
  preview(state, marks = {}) {
    this.#preview = state;
    this.marks = marks;
    this.#refresh();
  }

  /** @param {boolean} idle */
  setIdle(idle) {
    if (idle === this.idle) return;
    this.idle = idle;
    this.#refresh();
  }

  resume() {
    this.preview(null);
  }

  /**
   * Shows a sentence in the status line until the next move, and has it spoken.
   *
   * @param {string} text
   * @param {"info" | "wrong"} [tone]
   * @param {{brief?: boolean}} [options] whether it goes by itself after a few seconds
   */
  say(text, tone = "info", options = {}) {
    this.#emit("say", { text, tone, ...options });
  }

  #runQueue() {
    if (!this.#queue.length) return;
    while (this.#queue[0]?.ready()) this.#queue.shift()?.run();
    this.#startQueueTimer();
    this.#refresh();
  }

  #startQueueTimer() {
    clearTimeout(this.#queueTimer);
    this.#queueTimer = setTimeout(() => {
      if (!this.#queue.splice(0).length) return;
      this.#refresh();
      this.say(gettext("The connection lagged. Please choose again."), "wrong", { brief: true });
    }, MAX_QUEUE_WAIT_MS);
  }

  #refresh() {
    this.#moveCards();
    this.#showRest();
  }

  #moveCards() {
    this.shown = this.#preview ?? this.#outbox.actions.reduce(predict, this.state);
    this.#needsShow = true;
    this.#emit("cards", this.shown);
  }

  #showRest() {
    if (!this.#needsShow) return;
    this.#needsShow = false;
    this.#emit("show", this.shown);
  }

  /** @type {(type: string, detail: unknown) => void} */
  #emit(type, detail) {
    for (const listener of this.#listeners.get(type) ?? []) listener(detail);
  }
}
