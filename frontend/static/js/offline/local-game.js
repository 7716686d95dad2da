/** A relaxed game that is played on this device. Its tabs share it through the storage. */

import { gettext } from "../shared/i18n.js";
import { positionsOf, stateOf } from "./history.js";
import { isOwn, isUnsent, keep, keptGame, markSaved, watchGames } from "./kept-games.js";
import { after, isOver } from "./rules.js";

const MOST_ACTIONS = 2000;

/** It gets a "change" event when `game` has changed. */
export class LocalGame extends EventTarget {
  /** @param {KeptGame} game */
  constructor(game) {
    super();
    this.game = game;
    this.positions = positionsOf(game);
    watchGames(() => this.#load());
    // A page that Back has brought was asleep, and has missed the changes.
    addEventListener("pageshow", () => this.#load());
  }

  get version() {
    return this.game.actions.length;
  }

  get position() {
    return this.positions[this.version];
  }

  /** @returns {GameState} */
  stateAt(version = this.version) {
    return { ...stateOf(this.game, this.positions, version), unsent: isUnsent(this.game) };
  }

  /**
   * @param {Action["type"]} type
   * @param {number[]} cells
   * @param {GameState["hint_why"]} [why]
   * @returns {string | undefined} why it is refused, if it is
   */
  play(type, cells, why) {
    if (!isOwn(this.game)) return gettext("You have been logged out.");
    const hasEnded = type === "resign" && isOver(this.position);
    if (hasEnded || !after(this.position, type, cells)) {
      return gettext("The game has moved on in the meantime.");
    }
    // The last one is kept for giving up.
    if (this.version >= MOST_ACTIONS - (type === "resign" ? 0 : 1)) {
      return gettext("A game can have 2,000 actions at most. Start a new one.");
    }
    /** @type {KeptAction} */
    const action = why ? [type, cells, Date.now(), why] : [type, cells, Date.now()];
    const actions = [...this.game.actions, action];
    keep({ ...this.game, actions, refused: false }).then((isStored) => {
      // Where nothing can be stored, the browser asks before the page is left.
      window.onbeforeunload = isStored
        ? null
        : (event) => void (isUnsent(this.game) && event.preventDefault());
    });
  }

  /** @param {number} saved */
  setSaved(saved) {
    if (!isOwn(this.game)) return;
    if (keptGame(this.game.id)) markSaved(this.game, saved);
    else keep({ ...this.game, saved });
  }

  /** Whether this game has been where the server's is. @param {GameState} state */
  hasBeenAt(state) {
    const essence = (/** @type {GameState} */ { board, card, removed, last }) =>
      JSON.stringify([board, card, removed, last?.type]);
    return state.version <= this.version && essence(this.stateAt(state.version)) === essence(state);
  }

  #load() {
    const game = keptGame(this.game.id);
    if (!game || JSON.stringify(game) === JSON.stringify(this.game)) return;
    this.game = game;
    this.positions = positionsOf(game);
    this.dispatchEvent(new Event("change"));
  }
}
