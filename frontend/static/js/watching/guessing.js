/** "Where would you put it?" A spectator taps a cell, and then sees what the others chose. */

import { MARKS, markName } from "../play/board/cells.js";
import { isTaken } from "../play/shortcuts.js";
import { append, find, setText } from "../shared/dom.js";
import { format, gettext, pgettext, wholePercent } from "../shared/i18n.js";

/** The choices stay on the board this long, unless the spectator guesses again. */
const SHOWN_MS = 4500;

export class Guessing {
  /** @type {GameState | null} */
  #state = null;
  /** The spectator's cells in this game, by card. @type {Map<string, number>} */
  #guesses = new Map();
  /** A card that comes again after an undo is not asked twice. @type {Set<string>} */
  #answered = new Set();
  /** The live state that was shown last. @type {GameState | null} */
  #before = null;
  #score = { own: 0, player: 0, total: 0 };
  #timer = 0;
  /** The guess whose choices are on the board. @type {{card: string, cell: number} | null} */
  #shown = null;

  /**
   * @param {HTMLElement} element holds the parts, which `data-guess` names
   * @param {Element} board
   * @param {LiveSocket["send"]} send
   */
  constructor(element, board, send) {
    this.element = element;
    this.send = send;
    this.cells = /** @type {HTMLElement[]} */ ([...board.querySelectorAll(".cell")]);
    for (const [cell, button] of this.cells.entries()) {
      button.addEventListener("click", () => this.#guess(cell));
    }
    // Left and Right step through the replay.
    addEventListener("keydown", (event) => {
      const [first] = this.#choices;
      if (first === undefined || !/^Arrow(Up|Down)$/.test(event.key) || isTaken(event)) return;
      event.preventDefault();
      this.cells[first].focus();
    });
  }

  /** @param {GameState | null} state null while the board does not show a live game */
  showState(state) {
    this.#state = state;
    const before = this.#before;
    this.#before = state ?? before;
    if (!state || state.id !== before?.id || state.stock > before.stock) this.#clearTags();
    if (state && state.id !== before?.id) {
      this.#guesses.clear();
      this.#answered.clear();
      this.#score = { own: 0, player: 0, total: 0 };
      setText(this.#part("score"), "");
    }
    // The server forgets a guess whose card was put back.
    if (state?.card && state.card !== before?.card) this.#guesses.delete(state.card);
    this.#draw();
  }

  /**
   * Does nothing for a spectator who has not guessed this card. A second message for the card has
   * guesses that were counted late.
   *
   * @param {Choices} choices
   */
  reveal({ card, audience, player, advisor, good }) {
    const own = this.#shown?.card === card ? this.#shown.cell : this.#guesses.get(card);
    if (own === undefined) return;
    const hit = good.includes(own);
    const score = this.#score;
    if (this.#guesses.delete(card)) {
      this.#answered.add(card);
      score.own += Number(hit);
      score.player += Number(good.includes(player));
      score.total += 1;
    }
    const tally =
      advisor === null
        ? gettext("Like the player: {own}/{total}")
        : gettext("You {own}/{total} · Player {player}/{total}");
    setText(this.#part("score"), format(tally, score));

    /** @type {[number | null, string, string][]} */
    const choices = [
      [own, pgettext("who chose a cell", "You"), hit ? "hit" : "miss"],
      [player, pgettext("who chose a cell", "Player"), "player"],
      [advisor, pgettext("who chose a cell", "Advisor"), "advisor"],
    ];
    const total = audience?.reduce((sum, count) => sum + count) ?? 0;
    const shares = (audience ?? []).map((count) => wholePercent.format(count / total));
    const words = choices.flatMap(([cell, who]) => (cell === null ? [] : chose(who, cell)));
    if (audience && total > 1) {
      const top = audience.indexOf(Math.max(...audience));
      words.push(chose(`${pgettext("who chose a cell", "Audience")} (${shares[top]})`, top));
    }
    this.#say(`${words.join(" ")} ${this.#part("score").textContent}`);

    this.#clearTags();
    if (!this.#state) return;
    this.#shown = { card, cell: own };
    for (const [cell, who, kind] of choices) if (cell !== null) this.#tag(cell, who, kind);
    // A lone spectator is the whole audience.
    if (total > 1)
      audience?.forEach((count, cell) => count && this.#tag(cell, shares[cell], "all"));
    this.#timer = setTimeout(() => this.#clearTags(), SHOWN_MS);
  }

  /** The card's free cells, unless they are all alike. */
  get #choices() {
    const { phase, card, board = [], legal = [] } = this.#state ?? {};
    const isAsked = phase === "placing" && !this.#answered.has(card ?? "");
    const free = isAsked ? legal.flat().filter((cell) => !board[cell]) : [];
    return new Set(free.map((cell) => MARKS[cell])).size > 1 ? free : [];
  }

  /** @param {number} cell */
  #guess(cell) {
    const { card, version } = this.#state ?? {};
    if (!card || !this.#choices.includes(cell) || this.#guesses.get(card) === cell) return;
    if (!this.send({ type: "guess", version, cell })) return;
    this.#guesses.set(card, cell);
    this.#clearTags();
    this.#draw();
    this.#say(chose(pgettext("who chose a cell", "You"), cell));
  }

  #draw() {
    const choices = this.#choices;
    const own = choices.length ? this.#guesses.get(this.#state?.card ?? "") : undefined;
    const ask = own === undefined ? gettext("Where would you put it?") : null;
    const text = choices.length ? (ask ?? gettext("Now wait for the player.")) : "";
    setText(this.#part("question"), text);
    for (const [index, cell] of this.cells.entries()) {
      cell.toggleAttribute("data-guessable", choices.includes(index));
      cell.toggleAttribute("data-guessed", index === own);
    }
  }

  /** @type {(cell: number, text: string, kind: string) => void} */
  #tag(cell, text, kind) {
    const tags =
      this.cells[cell].querySelector(".guess-tags") ??
      append(this.cells[cell], "span", { className: "guess-tags", ariaHidden: "true" });
    append(tags, "span", { textContent: text }).dataset.by = kind;
  }

  #clearTags() {
    clearTimeout(this.#timer);
    this.#shown = null;
    for (const cell of this.cells) cell.querySelector(".guess-tags")?.remove();
  }

  /** For screen readers. @param {string} text */
  #say(text) {
    this.#part("words").replaceChildren(text);
  }

  /** @param {string} name */
  #part(name) {
    return find(`[data-guess="${name}"]`, this.element);
  }
}

/** @type {(who: string, cell: number) => string} */
function chose(who, cell) {
  return format(gettext("{who}: {cell}."), { who, cell: markName(cell) });
}
