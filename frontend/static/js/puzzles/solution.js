/** After an answer, shows each move's chance and the player's new rating. */

import { MARKS } from "../play/board/cells.js";
import { cardName } from "../shared/cards.js";
import { append, find, setText } from "../shared/dom.js";
import { format, gettext, language, list, percent } from "../shared/i18n.js";

const signed = new Intl.NumberFormat(language, { signDisplay: "always" });

/**
 * @param {GameView} view
 * @param {number[]} played
 * @param {Solved} solved
 */
export function showSolution(view, played, solved) {
  const { state } = view;
  const { best, chances, correct, why } = solved;
  const good = best.flat();
  view.preview(state, { good, bad: correct ? [] : played.filter((it) => !good.includes(it)) });

  const named = new Set();
  for (const { cells, chance } of chances.toSorted((a, b) => b.chance - a.chance)) {
    // Skip a card that every legal move removes.
    for (const cell of cells.filter((it) => !state.legal.every((move) => move.includes(it)))) {
      find(`[data-cell="${cell}"]`).dataset.chance ??= percent(chance);
    }
    const name = moveName(state, cells);
    if (named.has(name)) continue;
    named.add(name);
    const row = append(find("#chances tbody"), "tr");
    row.classList.toggle("is-best", best.map(String).includes(String(cells)));
    append(row, "th", { textContent: name }).setAttribute("scope", "row");
    append(row, "td", { textContent: percent(chance), className: "number" });
  }
  find("#chances").hidden = false;

  setText(find("#rating"), String(solved.rating));
  setText(find("#change"), solved.change === null ? "" : signed.format(solved.change));
  setText(find("#streak"), String(solved.streak));
  const [game, version] = state.id.split("-");
  link("#to-guide", why.rule ? `/strategy/#${why.rule}` : null);
  link("#to-game", version ? `/games/${game}/#move-${version}` : null);
}

/**
 * Names the best move, unless the one that was played is as good.
 *
 * @param {GameState} state
 * @param {number[]} played
 * @param {Solved} solved
 */
export function betterMove(state, played, { best, chances, correct }) {
  const chanceOf = (/** @type {number[]} */ move) =>
    chances.find(({ cells }) => String(cells) === String(move))?.chance;
  if (correct && chanceOf(played) === chanceOf(best[0])) return "";
  const sentence = correct ? gettext("A little better still: {move}.") : gettext("Better: {move}.");
  return format(sentence, { move: moveName(state, best[0]) });
}

/** @param {GameView} view */
export function hideSolution(view) {
  view.resume();
  for (const cell of view.element.querySelectorAll("[data-chance]")) {
    cell.removeAttribute("data-chance");
  }
  find("#chances").hidden = true;
  find("#chances tbody").replaceChildren();
  setText(find("#change"), "");
  for (const selector of ["#to-guide", "#to-game"]) link(selector, null);
}

/** @type {(selector: string, href: string | null) => void} */
function link(selector, href) {
  Object.assign(find(selector), { href, hidden: href === null });
}

/**
 * @param {GameState} state
 * @param {number[]} cells
 */
function moveName({ card, board }, cells) {
  if (!card) {
    const cards = list.format(cells.map((cell) => cardName(board[cell] ?? "")));
    return format(gettext("Remove {cards}"), { cards });
  }
  const zone = {
    K: gettext("In a corner"),
    Q: gettext("On a queen’s cell"),
    J: gettext("On a jack’s cell"),
  }[MARKS[cells[0]]];
  return zone ?? gettext("In the centre");
}
