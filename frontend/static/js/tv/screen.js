/** What TV shows: a caption, a board and its figures. */

import { Board } from "../board/board.js";
import { drawBack } from "../cards.js";
import { language } from "../i18n.js";
import { find, setText } from "../table/dom.js";
import { boardInWords, situation } from "../table/wording.js";

const root = find("#tv");
const board = new Board(find("#board"), find("[data-stock]"));
const percent = new Intl.NumberFormat(language, { style: "percent" });
drawBack(find(".stock-pile"));

/**
 * @param {object} caption
 * @param {"live" | "replay" | "advisor"} caption.programme
 * @param {string} caption.label
 * @param {string} caption.who
 * @param {string} caption.what
 * @param {string} [caption.note]
 * @param {string} caption.url where the game, or the advisor's deal, can be opened
 * @param {string} caption.action the words for that link
 */
export function showCaption({ programme, label, who, what, note = "", url, action }) {
  root.dataset.programme = programme;
  for (const [id, text] of Object.entries({ label, who, what, note, open: action })) {
    setText(find(`#${id}`), text);
  }
  for (const link of [find("#who"), find("#open")]) link.setAttribute("href", url);
  find("#open").hidden = false;
}

/** @param {GameState} state */
export function showState(state) {
  board.show(state);
  board.mark({ last: state.last?.type === "place" ? state.last.cells : [] });
  board.element.ariaLabel = boardInWords(state);
  root.dataset.phase = state.phase;
  root.dataset.pile = String(Math.min(3, Math.ceil((state.stock - (state.card ? 1 : 0)) / 14)));
  setText(find("#score"), String(state.score));
  setText(find("#left"), String(state.stock));
  showStatus(...situation(state, false), state.phase);
}

/**
 * @param {string} word
 * @param {string} sentence
 * @param {string} tone
 */
export function showStatus(word, sentence, tone) {
  setText(find("#status b"), word);
  setText(find("#status span"), sentence);
  find("#status").dataset.tone = tone;
}

/** @param {number | null} chance */
export function showOdds(chance) {
  setText(find("#odds"), chance === null ? "–" : percent.format(chance));
}

/** @param {number} count */
export function showWatchers(count) {
  setText(find("#watcher-count"), String(count));
  find("#watchers").classList.toggle("is-none", count === 0);
}
