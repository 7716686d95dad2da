/** Draws the chance to win. A choice is a step down, and luck is the slope after it. */

import { append, find } from "../shared/dom.js";
import { wholePercent } from "../shared/i18n.js";
import { remarkText, remarkTone } from "../watching/remarks.js";

const LEVELS = [0.01, 0.05, 0.1, 0.25, 0.5, 1];
const MARKED = ["mistake", "blunder", "life"];

/**
 * @param {Analysis} analysis
 * @param {(move: JudgedMove) => void} onPick
 * @returns {(remarks: GameRemark[]) => void} marks the commentary's remarks on it
 */
export function drawGraph({ moves, costliest, fatal_move }, onPick) {
  const graph = find("#graph");
  const highest = Math.max(0.1, ...moves.flatMap(({ before, after }) => [before, after]));
  const top = LEVELS.find((each) => each >= highest) ?? 1;
  const x = (/** @type {number} */ index) => (100 * index) / moves.length;
  // Most chances are small, so those get more of the room.
  const y = (/** @type {number} */ chance) => 100 - 100 * Math.sqrt(chance / top);

  /** @type {(className: string, left: number, top: number) => HTMLElement} */
  function addMarker(className, left, top) {
    const marker = append(graph, "span", { className });
    Object.assign(marker.style, { left: `${left}%`, top: `${top}%` });
    return marker;
  }

  const [luck, choices, outline] = [[""], [""], [""]];
  for (const [index, { before, chance, after }] of moves.entries()) {
    const [from, to] = [`${x(index)} ${y(chance)}`, `${x(index + 1)} ${y(after)}`];
    luck.push(`M${from} ${to}`);
    if (chance < before) choices.push(`M${x(index)} ${y(before)} ${from}`);
    outline.push(`${x(index)} ${y(before)} ${from} ${to}`);
  }
  find(".graph-area").setAttribute("d", `M0 100 ${outline.join(" ")} V100z`);
  find(".graph-luck").setAttribute("d", luck.join(""));
  find(".graph-choices").setAttribute("d", choices.join(""));

  const shown = LEVELS.filter((each) => each <= top && (top < 0.5 || each !== 0.1));
  for (const each of shown)
    addMarker("graph-level", 0, y(each)).textContent = wholePercent.format(each);
  if (fatal_move) addMarker("graph-fatal", x(fatal_move - 1), 0);
  for (const [index, { number, grade, before, costs_life }] of moves.entries()) {
    if (costs_life) addMarker("graph-life", x(index), 0);
    if (grade || number === costliest) addMarker("graph-dot", x(index), y(before));
  }

  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    const index = Math.round(((clientX - left) / width) * moves.length);
    onPick(moves[Math.max(0, Math.min(index, moves.length - 1))]);
  });

  return (remarks) => {
    // Mistakes and lost lives have their marks already.
    for (const remark of remarks.filter(({ code }) => !MARKED.includes(code))) {
      const index = moves.findIndex(({ version }) => version === remark.version);
      if (index < 0) continue;
      const dot = addMarker("remark-dot", x(index + 1), y(moves[index].after));
      dot.title = remarkText(remark);
      dot.dataset.tone = remarkTone(remark);
    }
  };
}

/** @param {number | null} share how far through the moves the board is, if it is not live */
export function moveCursor(share) {
  const cursor = find(".graph-cursor");
  cursor.hidden = share === null;
  cursor.style.setProperty("left", `${100 * (share ?? 0)}%`);
}
