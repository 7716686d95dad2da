/** What TV shows: a caption, a board and its figures. */

import { Board } from "../play/board/board.js";
import { find, readJson, setText } from "../shared/dom.js";
import { gettext, percent } from "../shared/i18n.js";
import { showHearts } from "../play/hearts.js";
import { costlyCells } from "../play/states.js";
import { showStatus } from "../play/status.js";
import { boardInWords, situation } from "../play/wording.js";

export class TvScreen {
  /** @type {Record<string, string>} */
  kindNames = readJson("#kind-names");
  /** @type {Record<string, PageOptions>} */
  kindOptions = readJson("#kind-options");
  root = find("#tv");
  board = new Board(find("#board"), find(".stock"));
  /** The state shown last. @type {GameState | null} */
  #before = null;

  /** @param {Caption} caption */
  showCaption({ programme, label, who, what = "", note = "", url, action }) {
    this.showOpenTable(false);
    this.root.dataset.programme = programme;
    for (const [id, text] of Object.entries({ label, who, what, note, open: action })) {
      setText(find(`#${id}`), text);
    }
    for (const link of [find("#who"), find("#open")]) link.setAttribute("href", url);
    find("#open").hidden = false;
  }

  /** A player's TV has no open table. @param {boolean} isShown */
  showOpenTable(isShown) {
    this.root.hidden = isShown;
    document.querySelector("#tv-table")?.toggleAttribute("hidden", !isShown);
  }

  /** For a game that stays on the screen, but is not live any more. @param {string} label */
  showLabel(label) {
    setText(find("#label"), label);
  }

  /** @param {GameState} state */
  showState(state) {
    this.board.show(state);
    const last = state.last?.type === "place" ? state.last.cells : [];
    this.board.mark({ last, costly: costlyCells(state) });
    showHearts(find(".game-bar"), state);
    this.board.element.ariaLabel = boardInWords(state);
    this.root.dataset.phase = state.phase;
    setText(find("#score"), String(state.score));
    setText(find("#left"), String(state.stock));
    const [word, sentence] = situation(state, false, this.kindOptions[state.kind], this.#before);
    this.#before = state;
    showStatus(find("#status"), word, sentence, state.phase);
  }

  showOffline() {
    showStatus(find("#status"), gettext("Reconnecting…"), "", "offline");
  }

  /** @param {Refusal} refusal */
  showRefusal({ message }) {
    showStatus(find("#status"), "", message, "wrong");
  }

  /** @param {number | null} chance */
  showOdds(chance) {
    setText(find("#odds"), chance === null ? "–" : percent(chance));
  }

  /** @param {number} count */
  showWatchers(count) {
    setText(find("#watcher-count"), String(count));
    find("#watchers").classList.toggle("is-none", count === 0);
  }
}
