/** Teaches the rules in a newcomer's first game, each as it first comes up. */

import { find, onAction, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { getPreference, setPreference, watchPreference } from "../preferences.js";
import { isOver } from "./states.js";

/** Each stays for this many moves. */
const MOVES = 3;
const CLEARING = gettext(
  "The board is full! Pick two cards that make ten, or a ten alone. An ace is one.",
);

/** Those that fit a state, the most pressing first. @param {GameState} state */
function tipsFor({ phase, card, removed }) {
  if (phase === "clearing") return [CLEARING];
  const tips = [
    gettext("Bring all twelve face cards to their marked cells. Pick a cell, or drag the card."),
    /^[KQJ]/.test(card ?? "")
      ? gettext("A face card needs a free cell with its letter. If there is none, you lose.")
      : gettext("Number cards fit anywhere. Fill the centre first, to keep the marked cells free."),
  ];
  const again = gettext(
    "Cleared! Now fill the board again. Keep a cell free for each kind of face card.",
  );
  return removed.length ? [...tips, again] : tips;
}

/** @param {Table} table */
export function addTips(table) {
  if (!table.plays || table.element.matches(".is-bare")) return;
  const bubble = find(".tip", table.element);
  /** The version at which each tip came up. @type {Map<string, number>} */
  const since = new Map();

  function draw() {
    const { state } = table;
    const tips = getPreference("tips") && !isOver(state) ? tipsFor(state) : [];
    const standing = tips.find((tip) => state.version < (since.get(tip) ?? -MOVES) + MOVES);
    const tip = standing ?? tips.find((tip) => !since.has(tip));
    bubble.hidden = !tip;
    if (!tip) return;
    if (!standing) since.set(tip, state.version);
    setText(find("p", bubble), tip);
  }

  table.on("state", (state) => {
    // A game that is lost before its first clearing has not taught that yet.
    if (isOver(state) && since.has(CLEARING)) setPreference("tips", false);
    draw();
  });
  onAction("dismiss", () => setPreference("tips", false), bubble);
  watchPreference("tips", (wanted) => {
    if (!wanted) since.clear();
    draw();
  });
}
