/** The first three places, and what has separated equal scores. It needs css/parties/shared.css. */

import { append } from "../shared/dom.js";
import { format, gettext, ngettext } from "../shared/i18n.js";
import { drawName, nameInText } from "./rows.js";

const PLACES = 3;
const MOST_NAMES_ON_A_STEP = 3;

/**
 * Replaces the element's content with a podium. Those who tie share a step.
 *
 * @param {HTMLElement} element
 * @param {PartyRow[]} rows
 */
export function drawPodium(element, rows) {
  const podium = Object.assign(document.createElement("ol"), { className: "podium" });
  for (let rank = 1; rank <= PLACES; rank++) {
    const tied = rows.filter((row) => row.rank === rank);
    if (tied.length) drawStep(append(podium, "li"), rank, tied);
  }
  // Drawing the same podium again would repeat its animation.
  if (!podium.isEqualNode(element.firstChild)) element.replaceChildren(podium);
}

/**
 * @param {HTMLElement} step
 * @param {number} rank
 * @param {PartyRow[]} tied
 */
function drawStep(step, rank, tied) {
  step.dataset.rank = String(rank);
  const names = append(step, "div", { className: "podium-names" });
  names.classList.toggle("is-shared", tied.length > 1);
  for (const row of tied.slice(0, MOST_NAMES_ON_A_STEP)) drawName(append(names, "span"), row);
  const more = tied.length - MOST_NAMES_ON_A_STEP;
  if (more > 0) append(names, "small", { textContent: andMore(more) });
  const block = append(step, "div", { className: "podium-block" });
  append(block, "b", { textContent: String(rank) });
  const [{ score }] = tied;
  const points = format(ngettext("{score} point", "{score} points", score), { score });
  append(block, "span", { textContent: points });
}

/** @param {number} count */
export function andMore(count) {
  return format(ngettext("and {count} more", "and {count} more", count), { count });
}

/**
 * One sentence for each place on the podium that has the same score as the next place.
 *
 * @param {PartyRow[]} rows
 */
export function tieBreaks(rows) {
  return rows.flatMap((above, index) => {
    const below = rows[index + 1];
    const isClose = above.rank && below?.rank && above.score === below.score;
    if (!isClose || Number(above.rank) > PLACES || above.rank === below.rank) return [];
    return [tieBreak(above, below)];
  });
}

/**
 * Says why one row is ahead of another with the same score.
 *
 * @param {PartyRow} above
 * @param {PartyRow} below
 */
export function tieBreak(above, below) {
  const names = { above: nameInText(above), below: nameInText(below) };
  if (above.lives !== below.lives) {
    return format(gettext("{above} has more lives left than {below}."), names);
  }
  if (above.missed !== below.missed) {
    return format(gettext("{above} missed fewer turns than {below}."), names);
  }
  const seconds = Math.max(0.1, Math.round((below.thinking_ms - above.thinking_ms) / 100) / 10);
  return format(gettext("{above} was {seconds} s faster than {below}."), { ...names, seconds });
}
