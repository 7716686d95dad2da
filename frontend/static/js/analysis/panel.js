/** The analysis panel. It is loaded once the game has an analysis that the viewer may see. */

import { find, onAction, revealPanel, setText } from "../shared/dom.js";
import { format, gettext, language, percent, wholePercent } from "../shared/i18n.js";
import { request } from "../shared/api.js";
import { isOver } from "../play/states.js";
import { drawGraph, moveCursor } from "./graph.js";
import { greatestLuck, shareKept } from "./figures.js";
import { createStudy } from "./study.js";
import { gradeName, hindsight, verdict } from "./verdict.js";

const change = new Intl.NumberFormat(language, {
  style: "percent",
  signDisplay: "exceptZero",
  maximumFractionDigits: 1,
});

/**
 * @param {GamePage} page
 * @param {() => Promise<Story>} loadStory
 */
export function addPanel({ view, stateAt, replay }, loadStory) {
  const panel = find("#analysis");
  const { showMove, showWin, tryAgain } = createStudy(view, stateAt, replay);
  // A win and a second try would show cards that others have yet to play.
  const isSealed = () => view.state.seed === null;
  const reveal = () => revealPanel(panel, view.element);
  const isEarlier = () => !view.live && !view.shown.demo;

  async function load() {
    const retry = find('[data-action="analyse"]');
    retry.hidden = true;
    try {
      draw(await request(`games/${view.state.id}/analysis`));
    } catch (error) {
      setText(find("#verdict"), error instanceof Error ? error.message : "");
      retry.hidden = false;
    }
    panel.hidden = false;
    if (location.hash === "#analysis") reveal();
  }

  /** @param {Analysis} analysis */
  function draw(analysis) {
    const { moves, accuracy, costliest, first_life } = analysis;
    setText(find("#verdict"), verdict(analysis, view));
    panel.dataset.verdict = analysis.verdict;
    offerStudy(analysis);
    if (!moves.length) return;

    find("#findings").hidden = false;
    const counted = moves.slice(0, first_life ?? moves.length);
    find("#first-life").hidden = !moves.some((move) => move.costs_life);
    setText(find("#accuracy"), accuracy === null ? "–" : wholePercent.format(accuracy));
    setText(find("#luck"), change.format(greatestLuck(counted)));
    setText(find("#cost"), change.format(shareKept(counted) - 1));
    setText(find("#hindsight p"), hindsight(analysis, view.state.rules));
    find("#hindsight").hidden = analysis.fatal_move === null;
    const mistakes = moves.filter(({ grade, number }) => grade || number === costliest);
    find("#mistakes").append(...mistakes.map(mistakeItem));
    const markRemarks = drawGraph(analysis, showMove);
    loadStory().then(({ remarks }) => markRemarks(remarks));
    const linked = moves.find(({ version }) => location.hash === `#move-${version}`);
    if (linked) showMove(linked);

    view.on("show", ({ version }) => {
      const made = moves.filter((move) => move.version <= version).length;
      moveCursor(isEarlier() ? made / moves.length : null);
    });
  }

  /** @param {JudgedMove} move */
  function mistakeItem(move) {
    /** @type {HTMLTemplateElement} */
    const template = find("#mistake");
    const item = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
    const [button, name, grade, drop] = item.querySelectorAll("button, button > *");
    setText(name, format(gettext("Move {number}"), { number: move.version }));
    setText(grade, gradeName(move));
    setText(drop, `${percent(move.before)} → ${percent(move.chance)}`);
    button.setAttribute("data-grade", move.grade ?? "");
    button.addEventListener("click", () => showMove(move));
    return item;
  }

  /** @param {Analysis} analysis */
  function offerStudy({ verdict, deal_winnable, moves, costliest, fatal_move }) {
    const before = (/** @type {number} */ number) => moves[number - 1].version - 1;
    const last = moves.at(-1)?.version ?? 0;
    // Both offers start at a position that could still be won.
    const winnable = fatal_move ? before(fatal_move) : last;
    const instructive = costliest ? Math.min(before(costliest), winnable) : winnable;
    const couldDoBetter = verdict !== "won" && deal_winnable;
    view.watch("state", () => {
      find("#second-chance").hidden = !couldDoBetter || isSealed();
      find("#second-chance-later").hidden = !couldDoBetter || !isSealed();
    });
    const label = format(gettext("Try move {number} again"), { number: instructive + 1 });
    setText(find('[data-action="retry"]'), label);
    onAction("retry", () => tryAgain(instructive));
    onAction("win", () => showWin(winnable));

    onAction("retry-here", () => tryAgain(view.shown.version));
    onAction("win-here", () => showWin(view.shown.version));
    view.watch("show", (state) => {
      find("#study").hidden = !isEarlier() || isOver(state) || isSealed();
    });
  }

  onAction("analyse", load);
  onAction("analysis", reveal);
  load();
}
