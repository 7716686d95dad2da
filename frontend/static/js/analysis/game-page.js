/** The advisor's part of the game's page. The analysis is fetched only once there is one. */

import { onAction, setText } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { isForFun, isOver } from "../play/states.js";
import { explainHint } from "../play/hint.js";
import { percent } from "../shared/percent.js";

/**
 * @param {GameView} view
 * @param {StateAt} stateAt
 * @param {Replay} replay
 */
export function addAdvice(view, stateAt, replay) {
  const learnOdds = addOdds(view);
  /** @type {Promise<void> | undefined} */
  let analysis;

  view.on("state", () => view.live && explainHint(view));
  view.watch("state", (state) => {
    // Whoever plays on after a hint or an undo does not want to be told how it ends.
    const playsOn = isForFun(state) && !isOver(state);
    if (!state.result || playsOn || obstacle(state) || view.element.matches(".is-bare")) return;
    analysis ??= import("./panel.js").then((it) =>
      it.addAnalysis(view, stateAt, replay, learnOdds),
    );
  });
  onAction("analysis", () => {
    const reason = obstacle(view.state);
    if (reason) view.say(reason);
  });
}

/** Why a game has no analysis, if it has none. @param {GameState} state */
function obstacle({ seed, race, tournament, version, rules, result }) {
  if (rules !== "classic") return gettext("Only games under the classic rules are analysed.");
  if (!result) return gettext("The analysis opens when the game is over.");
  if (seed !== null) return version > 0 ? null : gettext("There is no move to analyse.");
  if (tournament) return gettext("The analysis opens when the tournament is over.");
  return race
    ? gettext("The analysis opens when the race is over.")
    : gettext("The analysis opens an hour after midnight.");
}

/**
 * The bar that shows spectators the player's chance. A player's page has none.
 *
 * @param {GameView} view
 * @returns {(moves: JudgedMove[]) => void} fills in the versions that the page was not there for
 */
function addOdds(view) {
  const bar = document.getElementById("odds");
  /** @type {Map<number, number>} */
  const chances = new Map();
  /** While live, it stands until the next one comes. @type {number | undefined} */
  let latest;

  function draw() {
    if (!bar) return;
    const chance = view.live ? latest : chances.get(view.shown.version);
    bar.style.setProperty("--chance", String(chance ?? 0));
    setText(bar.lastElementChild ?? bar, chance === undefined ? "–" : percent(chance));
  }

  view.on("odds", ({ version, chance }) => {
    chances.set(version, (latest = chance));
    draw();
  });
  view.watch("show", draw);
  return (moves) => {
    for (const { version, before, after } of moves) {
      chances.set(version - 1, before).set(version, after);
    }
    draw();
  };
}
