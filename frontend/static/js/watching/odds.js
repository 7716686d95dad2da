/** Shows spectators the chance to win, and its course so far with the remarks on it. */

import { isBlocked } from "../play/states.js";
import { append, find, setText } from "../shared/dom.js";
import { percent } from "../shared/i18n.js";
import { remarkText, remarkTone } from "./remarks.js";

/** The graph is wide enough for this many moves from the start. */
const LEAST_MOVES = 30;

export class Odds {
  /** By version. It has gaps. @type {number[]} */
  #chances = [];
  /** @type {Map<string, GameRemark>} */
  #remarks = new Map();

  /**
   * @param {HTMLElement} element
   * @param {GameView} view
   */
  constructor(element, view) {
    this.element = element;
    this.view = view;
    view.on("odds", ({ version, chance }) => {
      this.#chances[version] = chance;
      this.#draw();
    });
    view.watch("show", () => this.#draw());
  }

  /** @param {Partial<Story>} story */
  add({ remarks = [], chances = [] }) {
    Object.assign(this.#chances, chances);
    for (const remark of remarks) this.#remarks.set(`${remark.version} ${remark.code}`, remark);
    this.#draw();
  }

  /** The newest that is known up to this version. @param {number} version */
  #chanceAt(version) {
    return this.#chances.findLast((chance, at) => at <= version && chance !== undefined);
  }

  #draw() {
    const { element } = this;
    const { shown, state, live } = this.view;
    for (const label of element.querySelectorAll("small > span")) {
      label.toggleAttribute("hidden", label.matches(".if-blocked") !== isBlocked(shown));
    }
    const chance = shown.demo ? undefined : this.#chanceAt(shown.version);
    setText(find("b", element), chance === undefined ? "–" : percent(chance));

    const x = (/** @type {number} */ at) => (100 * at) / Math.max(state.version, LEAST_MOVES);
    // Most chances are small, so those get more of the room.
    const y = (/** @type {number} */ at) => 100 - 100 * Math.sqrt(this.#chanceAt(at) ?? 0);
    const points = [...this.#chances.keys()]
      .filter((at) => this.#chanceAt(at) !== undefined)
      .map((at) => `${x(at)} ${y(at)}`);
    find("path", element).setAttribute("d", points.length ? `M${points.join(" ")}` : "");
    const marks = find(".odds-marks", element);
    marks.replaceChildren();
    for (const remark of points.length ? this.#remarks.values() : []) {
      const dot = append(marks, "span", { className: "remark-dot", title: remarkText(remark) });
      dot.dataset.tone = remarkTone(remark);
      Object.assign(dot.style, { left: `${x(remark.version)}%`, top: `${y(remark.version)}%` });
    }
    if (live || shown.demo) return;
    append(marks, "span", { className: "odds-cursor" }).style.left = `${x(shown.version)}%`;
  }
}
