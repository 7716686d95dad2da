/** Teaches the rules in a newcomer's first game, each as it first comes up. */

import { gettext } from "../i18n.js";
import { getPreference, setPreference, watchPreference } from "../preferences.js";
import { find, onAction, setText } from "./dom.js";
import { isOver, table } from "./table.js";

/** Each stays for this many moves. */
const MOVES = 3;

/** @type {{fits: (state: GameState) => boolean, text: string, from?: number}[]} */
const TIPS = [
  {
    fits: (state) => state.phase === "clearing",
    text: gettext(
      "The board is full! Pick two cards that make ten, or a ten alone. An ace is one.",
    ),
  },
  {
    fits: (state) => state.phase === "placing",
    text: gettext(
      "Bring all twelve face cards to their marked cells. Pick a cell, or drag the card.",
    ),
  },
  {
    fits: (state) => /^[KQJ]/.test(state.card ?? ""),
    text: gettext("A face card needs a free cell with its letter. If there is none, you lose."),
  },
  {
    fits: (state) => /^[^KQJ]/.test(state.card ?? ""),
    text: gettext(
      "Number cards fit anywhere. Fill the centre first, to keep the marked cells free.",
    ),
  },
  {
    fits: (state) => state.phase === "placing" && state.removed.length > 0,
    text: gettext(
      "Cleared! Now fill the board again. Keep a cell free for each kind of face card.",
    ),
  },
];

const bubble = find("#tip");
const teaches = table.plays && !find("#table").classList.contains("is-bare");

function draw() {
  const { state } = table;
  const wanted = teaches && getPreference("tips") && !isOver(state);
  const tip = wanted ? current(state) : undefined;
  if (tip) {
    tip.from ??= state.version;
    setText(find("#tip-text"), tip.text);
  }
  bubble.hidden = !tip;
}

/** @param {GameState} state */
function current(state) {
  const fitting = TIPS.filter(({ fits }) => fits(state));
  const standing = fitting.find(({ from }) => from !== undefined && state.version < from + MOVES);
  return standing ?? fitting.find(({ from }) => from === undefined);
}

table.on("state", (/** @type {GameState} */ state) => {
  // A game that is lost before its first clearing has not taught that yet.
  const taught = TIPS[0].from !== undefined;
  if (isOver(state) && taught) setPreference("tips", false);
  draw();
});
onAction("dismiss", () => setPreference("tips", false));
watchPreference("tips", (wanted) => {
  if (!wanted) for (const tip of TIPS) delete tip.from;
  draw();
});
