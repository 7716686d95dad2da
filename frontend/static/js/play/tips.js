/** Teaches each rule at the moment when it first matters, and never again. */

import { find, onAction, setText } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { LIVES } from "../shared/lives.js";
import { getPreference, setPreference, watchPreference } from "../shared/preferences.js";
import { isBlocked, isOver, removalsOf } from "./states.js";

/** A tip stays for this many moves at most, while it fits. */
const MOVES = 3;

/**
 * The tips that fit a state, the most urgent first.
 *
 * @param {GameState} state
 * @returns {[name: string, text: string][]}
 */
function tipsFor(state) {
  const { phase, card, removed, rules, lives, legal, version, board, stock, last } = state;
  if (phase === "clearing") {
    const text = gettext(
      "The board is full! Pick two cards that make ten, or a ten alone. An ace is one.",
    );
    return stock > 0 && board.every(Boolean) ? [["full", text]] : [];
  }
  const livesTip =
    lives === LIVES &&
    gettext("You have three lives. A face card with no free cell only costs you one.");
  if (isBlocked(state)) return livesTip ? [["lives", livesTip]] : [];
  const removals = removalsOf(state);
  const [clearsWhenFull, tracks] = [rules !== "easy", getPreference("tracker")];
  const isFace = /^[KQJ]/.test(card ?? "");
  const tips = {
    goal:
      version === 0 &&
      gettext(
        "Your goal: all twelve face cards on their letters. Tap a lit cell to place this card.",
      ),
    lives: livesTip,
    room:
      removals.length === legal.length &&
      gettext(
        "No cell for this card? Take cards off to make room. Only if none can go is it lost.",
      ),
    pair:
      removals.some((cells) => cells.length === 2) &&
      gettext("Two cards make ten! Tap one, then the other, to take them off. An ace is one."),
    ten:
      removals.some((cells) => cells.length === 1) &&
      gettext("A ten needs no partner. Tap it to take it off."),
    face:
      isFace &&
      gettext("A face card needs a free cell with its letter. Keep one open for each kind."),
    number:
      !isFace &&
      gettext("Number cards fit anywhere. Fill the centre first, to keep the marked cells free."),
    classic:
      clearsWhenFull &&
      !removed.length &&
      (version > 5 || getPreference("taught").includes("pair")) &&
      (rules === "classic"
        ? gettext("Under the classic rules, pairs come off only once the board is full.")
        : gettext("In this game, pairs come off only once the board is full.")),
    again:
      clearsWhenFull &&
      last?.type === "remove" &&
      gettext("Cleared! Now fill the board again. Keep a cell free for each kind of face card."),
    tracker:
      version > 8 &&
      tracks &&
      gettext("After this tip, a row here counts the cards of each rank that are still to come."),
    risk:
      state.risk &&
      tracks &&
      (lives
        ? gettext("The risk is the chance that the next card costs a life.")
        : gettext("The risk is the chance that the next card ends the game.")),
  };
  return Object.entries(tips).flatMap(([name, text]) => (text ? [[name, text]] : []));
}

/**
 * @param {GameView} view
 * @param {typeof tipsFor} [fitting] for a page with tips of its own
 */
export function addTips(view, fitting = tipsFor) {
  if (!view.plays || view.element.matches(".is-bare")) return;
  const bubble = find(".tip", view.element);
  let current = { name: "", until: 0 };
  /** The version at which a tip was closed. The next one waits for a move. */
  let closedAt = -1;

  function draw() {
    const { state } = view;
    const taught = getPreference("taught").split(" ");
    const tips =
      getPreference("tips") && !isOver(state) && state.version !== closedAt ? fitting(state) : [];
    const isCurrent = (/** @type {string} */ it) =>
      it === current.name && state.version < current.until;
    const [name, text] = tips.find(([it]) => isCurrent(it) || !taught.includes(it)) ?? [];
    bubble.hidden = !name;
    if (!name || !text) return void (current.until = 0);
    setText(find("p", bubble), text);
    if (isCurrent(name)) return;
    current = { name, until: state.version + MOVES };
    setPreference("taught", [...taught, name].join(" "));
  }

  view.on("state", draw);
  onAction("dismiss", () => {
    closedAt = view.state.version;
    draw();
  });
  watchPreference("tips", (wanted) => {
    // Switching tips on again starts them from the beginning.
    if (!wanted) setPreference("taught", "");
    closedAt = -1;
    draw();
  });
}
