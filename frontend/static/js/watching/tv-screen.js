/** What TV shows: a caption, and a board with its figures and what is said of it. */

import { Board } from "../play/board/board.js";
import { watchArrows } from "../play/board/gestures.js";
import { find, readJson, setText } from "../shared/dom.js";
import { emblem } from "../shared/emblem.js";
import { gettext, percent } from "../shared/i18n.js";
import { drawLives } from "../shared/lives.js";
import { showHearts } from "../play/hearts.js";
import { costlyCells } from "../play/states.js";
import { showStatus } from "../play/status.js";
import { boardInWords, situation } from "../play/wording.js";
import { Commentary } from "./commentary.js";
import { Guessing } from "./guessing.js";
import { offerReactions } from "./reactions.js";

export class TvScreen {
  /** @type {Record<string, string>} */
  kindNames = readJson("#kind-names");
  /** @type {Record<string, PageOptions>} */
  kindOptions = readJson("#kind-options");
  root = find("#tv");
  board = new Board(find("#board"), find(".stock"));
  /** The live game's, for guesses and reactions. @type {LiveSocket | null} */
  socket = null;
  /** @type {LiveSocket["send"]} */
  #send = (message) => this.socket?.send(message) ?? false;
  commentary = new Commentary(find(".commentary"), this.board.element);
  guessing = new Guessing(find(".guessing"), this.board.element, this.#send);
  showReaction = offerReactions(this.#send);
  /** The state shown last. @type {GameState | null} */
  #before = null;

  constructor() {
    watchArrows(this.board);
    // This gives the cells their names, even if nothing comes on.
    this.clearBoard();
  }

  /** @param {"game" | "race" | "table"} view */
  showView(view) {
    this.root.dataset.view = view;
    find("#open").hidden = view === "table";
  }

  /** @param {Caption} caption */
  showCaption({ programme, label, who, player, what = "", note = "", url, action }) {
    this.showView(programme === "race" ? "race" : "game");
    this.root.dataset.programme = programme;
    const name = find("#who");
    if (name.textContent !== who) name.replaceChildren(player ? emblem(player) : "", who);
    for (const [id, text] of Object.entries({ label, what, note, open: action })) {
      setText(find(`#${id}`), text);
    }
    for (const link of [name, find("#open")]) link.setAttribute("href", url);
  }

  /** For what stays on the screen, but is not live any more. @param {string} label */
  showLabel(label) {
    this.root.dataset.programme = "ended";
    setText(find("#label"), label);
  }

  /** @param {boolean} isPaused */
  showPaused(isPaused) {
    const button = find('[data-action="pause"]');
    button.ariaLabel = button.title = isPaused ? gettext("Go on") : gettext("Pause");
    button.querySelector("use")?.setAttribute("href", isPaused ? "#i-play" : "#i-pause");
    if (isPaused) this.showLabel(gettext("Paused"));
  }

  /** Without this, the cards of one replay would glide to their places in the next. */
  clearBoard() {
    this.board.show({ board: Array(16).fill(null) });
    drawLives(find(".tv-head"), null);
    this.commentary.clear();
    this.#before = null;
  }

  /** @param {GameState} state */
  showState(state) {
    if (this.#before && this.#before.id !== state.id) this.clearBoard();
    this.board.show(state);
    const last = state.last?.type === "place" ? state.last.cells : [];
    this.board.mark({ last, costly: costlyCells(state) });
    showHearts(find(".tv-head"), state);
    // The cells of a board that takes guesses name their cards themselves.
    if (this.board.element.role === "img") this.board.element.ariaLabel = boardInWords(state);
    this.root.dataset.phase = state.phase;
    setText(find("#score"), String(state.score));
    setText(find("#left"), String(state.stock));
    const [word, sentence] = situation(state, false, this.kindOptions[state.kind], this.#before);
    this.#before = state;
    showStatus(find("#status"), word, sentence, state.phase);
    this.commentary.showState(state);
  }

  /**
   * What only a live game has.
   *
   * @param {GameState} state
   * @param {{hasOdds: boolean, mayReact: boolean}} offers
   */
  showLive(state, { hasOdds, mayReact }) {
    find("#chance").hidden = !hasOdds;
    find("#react").hidden = !mayReact;
    this.guessing.showState(state);
  }

  endLive() {
    this.socket = null;
    find("#chance").hidden = find("#react").hidden = true;
    find("#reactions").togglePopover(false);
    this.guessing.showState(null);
    this.showWatchers(0);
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
