/** Shows a game's remarks one at a time, and marks their cells on the board. */

import { setText } from "../shared/dom.js";
import { watchPreference } from "../shared/preferences.js";
import { remarkText, remarkTone } from "./remarks.js";

/** A remark stays at least this long, and then for as long as the board is the same. */
export const READING_MS = 3500;
const MOST_WAITING = 2;

export class Commentary {
  /** All that have been heard, by their version and code. @type {Map<string, GameRemark>} */
  #known = new Map();
  /** @type {Set<string>} */
  #said = new Set();
  /** @type {GameRemark[]} */
  #waiting = [];
  /** @type {GameRemark | null} */
  #shown = null;
  #timer = 0;
  #game = "";
  /** The versions from the first that was shown since `clear`, to the one that is shown now. */
  #versions = /** @type {[number, number] | null} */ (null);
  #stock = 0;
  #isOver = false;

  /**
   * @param {HTMLElement} element
   * @param {Element} board
   */
  constructor(element, board) {
    this.element = element;
    this.cells = [...board.querySelectorAll(".cell")];
    watchPreference("spoken", (spoken) => (element.ariaLive = spoken ? "polite" : "off"));
  }

  /** @param {Pick<GameState, "id" | "version" | "phase" | "stock">} state */
  showState({ id, version, phase, stock }) {
    if (id !== this.#game && this.#game) this.#known.clear();
    const hasGoneBack = version < (this.#versions?.[1] ?? 0) || stock > this.#stock;
    if (id !== this.#game || hasGoneBack) this.clear();
    [this.#game, this.#stock] = [id, stock];
    this.#versions = [this.#versions?.[0] ?? version, version];
    this.#isOver = phase === "won" || phase === "lost";
    if (phase !== "placing" && this.#shown && this.#isStale(this.#shown)) this.#stopTimer();
    this.#takeNews();
  }

  /** Each is said once its version has been shown. @param {GameRemark[]} remarks */
  hear(remarks) {
    for (const remark of remarks) this.#known.set(`${remark.version} ${remark.code}`, remark);
    this.#takeNews();
  }

  /** Falls silent until the next `showState`. */
  clear() {
    this.#stopTimer();
    [this.#versions, this.#waiting] = [null, []];
    this.#said.clear();
    this.#draw(null);
  }

  #takeNews() {
    if (!this.#versions) return;
    const [first, last] = this.#versions;
    for (const [key, remark] of this.#known) {
      if (remark.version < first || remark.version > last || this.#said.has(key)) continue;
      this.#said.add(key);
      this.#waiting = [...this.#waiting, remark].slice(-MOST_WAITING);
    }
    if (!this.#timer) this.#goOn();
  }

  #goOn() {
    this.#stopTimer();
    const [next, ...rest] = this.#waiting.filter((remark) => !this.#isStale(remark));
    this.#waiting = rest;
    if (next) {
      this.#draw(next);
      this.#timer = setTimeout(() => this.#goOn(), READING_MS);
    } else if (this.#shown?.version !== this.#versions?.[1] || this.#isOver) this.#draw(null);
  }

  /** A warning is about the next card alone, and a forecast ends with the game. @param {GameRemark} remark */
  #isStale(remark) {
    if (remark.code === "certain") return this.#isOver;
    return remarkTone(remark) === "danger" && remark.version !== this.#versions?.[1];
  }

  #stopTimer() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** @param {GameRemark | null} remark */
  #draw(remark) {
    if (remark === this.#shown) return;
    this.#shown = remark;
    setText(this.element, remark ? remarkText(remark) : "");
    this.element.dataset.tone = remark ? remarkTone(remark) : "";
    for (const [index, cell] of this.cells.entries()) {
      const mark = remark?.good.includes(index) ? "good" : remark?.bad.includes(index) && "bad";
      if (mark) cell.setAttribute("data-remark", mark);
      else cell.removeAttribute("data-remark");
    }
  }
}
