/**
 * The game on this page. Every other module of the page, and every panel, meets the rest here.
 *
 * Events for `on`, each with one argument:
 *
 * - `state`: the server sent a state
 * - `cards`: `table.shown` has changed. For the board alone, as a gesture's frame waits for it
 * - `show`: `table.shown` is to be drawn: on loading, and after a move, a step or a preview
 * - `say`: a sentence for the player
 * - `connection`: the socket's status
 * - any other message of the socket, under its type: `watchers`, `odds`, `next`, `reaction`
 */

import { afterFrame } from "../frame.js";
import { connect } from "../socket.js";
import { Outbox } from "./outbox.js";
import { predict } from "./predict.js";

class Table {
  /** @type {Map<string, ((detail: any) => void)[]>} */
  #listeners = new Map();
  /** @type {GameState | null} */
  #preview = null;
  /** Whether the cards have moved, and the rest of the page has yet to follow. */
  #behind = false;
  #socket;
  #outbox;
  /** What a preview points out on the board. @type {CellMarks} */
  marks = {};

  /** @param {{state: GameState, plays: boolean}} boot */
  constructor({ state, plays }) {
    /** The newest state from the server. */
    this.state = state;
    /** What the board shows: a preview, or else `state` with the unanswered actions made. */
    this.shown = state;
    /** Whether this is the viewer's own game. */
    this.plays = plays;
    this.#socket = connect(`/ws/games/${state.id}/`, {
      onMessage: (message) => this.#receive(message),
      onStatus: (status) => {
        if (status === "open") this.#outbox.resend();
        this.#emit("connection", status);
      },
    });
    this.#outbox = new Outbox(this.#socket);
  }

  /** Whether the board shows the game as it stands, and not a preview. */
  get live() {
    return this.#preview === null;
  }

  /** Whether the server has answered every action. */
  get settled() {
    return this.#outbox.actions.length === 0;
  }

  /**
   * @param {string} type
   * @param {(detail: any) => void} listener
   */
  on(type, listener) {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  /**
   * Makes an action, which is sent until the server has answered it. The cards move in this frame,
   * and the rest of the page in the next.
   *
   * @param {Omit<Action, "version">} intent
   */
  act(intent) {
    const action = { ...intent, version: this.state.version + this.#outbox.actions.length };
    this.#outbox.add(action);
    this.#preview = null;
    this.marks = {};
    this.#moveCards();
    afterFrame(() => this.#follow());
  }

  /**
   * Sends a message that is no action, once.
   *
   * @param {object} message
   */
  send(message) {
    return this.#socket.send(message);
  }

  /**
   * Shows another state until `resume`. No move can be made meanwhile.
   *
   * @param {GameState} state
   * @param {CellMarks} [marks]
   */
  preview(state, marks = {}) {
    this.#preview = state;
    this.marks = marks;
    this.refresh();
  }

  resume() {
    this.#preview = null;
    this.marks = {};
    this.refresh();
  }

  /** Has every part of the page draw itself. */
  refresh() {
    this.#moveCards();
    this.#follow();
  }

  /**
   * Shows a sentence in the status line until the next move, and has it spoken.
   *
   * @param {string} text
   * @param {"info" | "wrong"} [tone]
   */
  say(text, tone = "info") {
    this.#emit("say", { text, tone });
  }

  #moveCards() {
    this.shown = this.#preview ?? this.#outbox.actions.reduce(predict, this.state);
    this.#behind = true;
    this.#emit("cards", this.shown);
  }

  #follow() {
    if (!this.#behind) return;
    this.#behind = false;
    this.#emit("show", this.shown);
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "state") {
      this.state = message.state;
      this.#outbox.settle(this.state);
      this.refresh();
      this.#emit("state", this.state);
    } else if (message.type !== "error") {
      this.#emit(message.type, message);
    } else if (this.#outbox.refuse(message)) {
      this.refresh();
      this.say(message.message, "wrong");
    }
  }

  /**
   * @param {string} type
   * @param {unknown} detail
   */
  #emit(type, detail) {
    for (const listener of this.#listeners.get(type) ?? []) listener(detail);
  }
}

export const table = new Table(JSON.parse(document.getElementById("boot")?.textContent ?? ""));

/** @param {GameState} state */
export function isOver({ phase }) {
  return phase === "won" || phase === "lost";
}
