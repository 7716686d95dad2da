import { isForFun, isOver } from "../play/states.js";
import { onAction } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";

/**
 * Loads the analysis panel once the game has an analysis.
 *
 * @param {GamePage} page
 * @param {() => Promise<Story>} loadStory
 */
export function addAnalysis(page, loadStory) {
  const { view } = page;
  /** @type {Promise<void> | undefined} */
  let panel;

  view.watch("state", (state) => {
    // Someone who plays on after a hint or an undo does not want to be told how it ends.
    const playsOn = isForFun(state) && !isOver(state);
    if (playsOn || whyNoAnalysis(view) || view.element.closest(".is-bare, .is-framed")) return;
    panel ??= import("./panel.js").then(({ addPanel }) => addPanel(page, loadStory));
  });
  onAction("analysis", () => {
    const reason = whyNoAnalysis(view);
    if (reason) view.say(reason);
  });
}

/** @param {GameView} view */
function whyNoAnalysis({ state: { seed, version, rules, result, unsent }, options, plays }) {
  if (rules === "easy") return gettext("Games under the easy rules are not analysed.");
  if (result && unsent) return gettext("The analysis opens once the game is saved.");
  const isOpen = seed !== null || (plays && options.analysis_before_seed);
  if (result && isOpen) return version > 0 ? null : gettext("There is no move to analyse.");
  return (result && options.analysis_opens) || gettext("The analysis opens when the game is over.");
}
