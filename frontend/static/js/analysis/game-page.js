/** The advisor's part of the game's page. The analysis is fetched only once there is one. */

import { onAction, setText } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { isForFun, isOver } from "../play/states.js";
import { explainHint } from "../play/hint.js";
import { percent } from "../shared/percent.js";

/**
 * @param {Table} table
 * @param {StateAt} stateAt
 * @param {Replay} replay
 */
export function addAdvice(table, stateAt, replay) {
  const learnOdds = addOdds(table);
  /** @type {Promise<void> | undefined} */
  let analysis;

  table.on("state", () => table.live && explainHint(table));
  table.watch("state", (state) => {
    // Whoever plays on after a hint or an undo does not want to be told how it ends.
    const playsOn = isForFun(state) && !isOver(state);
    if (!state.result || playsOn || obstacle(state) || table.element.matches(".is-bare")) return;
    analysis ??= import("./panel.js").then((it) =>
      it.addAnalysis(table, stateAt, replay, learnOdds),
    );
  });
  onAction("analysis", () => {
    const reason = obstacle(table.state);
    if (reason) table.say(reason);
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
 * @param {Table} table
 * @returns {(moves: JudgedMove[]) => void} fills in the versions that the page was not there for
 */
function addOdds(table) {
  const bar = document.getElementById("odds");
  /** @type {Map<number, number>} */
  const chances = new Map();
  /** While live, it stands until the next one comes. @type {number | undefined} */
  let latest;

  function draw() {
    if (!bar) return;
    const chance = table.live ? latest : chances.get(table.shown.version);
    bar.style.setProperty("--chance", String(chance ?? 0));
    setText(bar.lastElementChild ?? bar, chance === undefined ? "–" : percent(chance));
  }

  table.on("odds", ({ version, chance }) => {
    chances.set(version, (latest = chance));
    draw();
  });
  table.watch("show", draw);
  return (moves) => {
    for (const { version, before, after } of moves) {
      chances.set(version - 1, before).set(version, after);
    }
    draw();
  };
}
