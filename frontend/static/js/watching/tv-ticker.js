/** One line under a race: remarks with the racer's name, results, and at last the winner. */

import { newsOf } from "../races/tiles.js";
import { find, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { remarkText, remarkTone } from "./remarks.js";

/** A line stays at least this long, and is taken away after the longer time. */
const [READING_MS, STALE_MS] = [3000, 8000];
/** What is not worth a line among several boards. A lost life is told with the race's news. */
const LEFT_OUT = ["life"];

/** @typedef {{name: string, text: string, tile?: HTMLElement, remark?: GameRemark}} Line */

export class Ticker {
  #element;
  #timer = 0;
  #isBeingRead = false;
  #isClosed = false;
  /** What comes next. Only the newest waits, as the boards have moved on. @type {Line | null} */
  #next = null;
  /** @type {Line | null} */
  #shown = null;

  /**
   * @param {HTMLElement} element
   * @param {AbortSignal} off
   */
  constructor(element, off) {
    this.#element = element;
    this.#draw(null);
    off.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /**
   * @param {HTMLElement} tile
   * @param {GameRemark[]} remarks
   */
  hear(tile, remarks) {
    const remark = remarks.find(({ code }) => !LEFT_OUT.includes(code));
    // The race's news does not give way to a remark.
    if (!remark || (this.#next && !this.#next.tile)) return;
    const name = find('[data-part="name"]', tile).textContent ?? "";
    this.#say({ name, text: remarkText(remark), tile, remark });
  }

  /**
   * @param {Race} race
   * @param {Race | null} before
   */
  follow(race, before) {
    if (race.status === "finished") return this.#close();
    if (isStale(this.#shown)) {
      this.#draw(null);
      this.#goOn();
    }
    const news = before ? newsOf(race, before) : [];
    if (news.length) this.#say({ name: "", text: news.slice(-2).join(" ") });
  }

  /** @param {Line} line */
  #say(line) {
    if (this.#isClosed) return;
    this.#next = line;
    if (!this.#isBeingRead) this.#goOn();
  }

  #goOn() {
    clearTimeout(this.#timer);
    const line = isStale(this.#next) ? null : this.#next;
    this.#next = null;
    this.#isBeingRead = line !== null;
    if (line) this.#draw(line);
    this.#timer = line
      ? setTimeout(() => this.#goOn(), READING_MS)
      : setTimeout(() => this.#draw(null), STALE_MS - READING_MS);
  }

  #close() {
    clearTimeout(this.#timer);
    this.#isClosed = true;
    const winners = [...document.querySelectorAll('.is-first [data-part="name"]')];
    const names = winners.map(({ textContent }) => textContent ?? "");
    this.#draw({ name: verdict(names), text: "" });
  }

  /** @param {Line | null} line */
  #draw(line) {
    this.#shown = line;
    this.#element.classList.toggle("is-verdict", this.#isClosed);
    // A screen reader would never catch up with all remarks, so it is told only the news.
    this.#element.ariaLive = line?.remark ? "off" : "polite";
    setText(this.#element.children[0], line?.name ?? "");
    setText(this.#element.children[1], line?.text ?? "");
    for (const tile of document.querySelectorAll(".tv-racers > *")) {
      const remark = tile === line?.tile ? line.remark : undefined;
      tile.classList.toggle("is-spoken-of", Boolean(remark));
      for (const [index, cell] of tile.querySelectorAll(".cell").entries()) {
        const mark = remark?.good.includes(index) ? "good" : remark?.bad.includes(index) && "bad";
        if (mark) cell.setAttribute("data-remark", mark);
        else cell.removeAttribute("data-remark");
      }
    }
  }
}

/** A warning is about the next card alone. @param {Line | null} line */
function isStale(line) {
  if (!line?.remark || remarkTone(line.remark) !== "danger") return false;
  return Number(line.tile?.dataset.version) > line.remark.version;
}

/** @param {string[]} winners */
function verdict(winners) {
  if (!winners.length) return gettext("The race is over");
  if (winners.length === 1) return format(gettext("{name} wins the race!"), { name: winners[0] });
  return format(gettext("{count} racers share the win."), { count: winners.length });
}
