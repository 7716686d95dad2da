/** The line that says who has just lost a life, or is out. */

import { append, find } from "../../shared/dom.js";
import { format, list, ngettext } from "../../shared/i18n.js";
import { nameInText } from "../rows.js";
import { fit, keepFitted } from "./fit.js";

/** A turn can be over in a second, which is too short for reading. */
const SHORTEST_MS = 5000;
const MOST_NAMES = 3;
/** Longer lists of names are cut short, so that the line stays large. */
const MOST_LETTERS = 40;

/**
 * @param {HTMLElement} box
 * @param {AbortSignal} signal
 */
export function createNews(box, signal) {
  const element = find("p", box);
  /** @type {PartyState | undefined} */
  let before;
  let shownAt = -Infinity;
  let timer = 0;
  signal.addEventListener("abort", () => clearTimeout(timer));
  element.replaceChildren();
  keepFitted(box, signal);

  return (/** @type {PartyState} */ party) => {
    const earlier = before;
    before = party;
    if (party.deal !== earlier?.deal) element.replaceChildren();
    else if (party.turn === earlier.turn) return;
    const { lostLife, out } = casualties(party, earlier);
    clearTimeout(timer);
    if (!lostLife.length && !out.length) {
      timer = setTimeout(() => element.replaceChildren(), shownAt + SHORTEST_MS - Date.now());
      return;
    }
    shownAt = Date.now();
    element.replaceChildren();
    const say = (/** @type {PartyRow[]} */ rows, /** @type {string} */ text, className = "") =>
      rows.length && append(element, "span", { className, textContent: withNames(text, rows) });
    const lost = ngettext("{names} has lost a life", "{names} have lost a life", lostLife.length);
    say(lostLife, lost, "is-life");
    say(out, ngettext("{names} is out", "{names} are out", out.length));
    fit(box);
  };
}

/**
 * Who has lost a life in the last turn, and who has gone out since the state `before`.
 *
 * @param {PartyState} party
 * @param {PartyState} [before]
 */
export function casualties(party, before) {
  const earlier = before?.id === party.id && before.deal === party.deal ? before.rows : [];
  const wereIn = new Set(earlier.filter((row) => row.status !== "out").map((row) => row.seat));
  return {
    lostLife: party.rows.filter((row) => row.just_lost_life && row.status !== "out"),
    out: party.rows.filter((row) => row.status === "out" && wereIn.has(row.seat)),
  };
}

/**
 * Fills in `{names}` with as many names as fit, and the number of the others.
 *
 * @param {string} text
 * @param {PartyRow[]} rows
 */
function withNames(text, rows) {
  const names = rows.slice(0, MOST_NAMES).map(nameInText);
  while (names.length > 1 && names.join("").length > MOST_LETTERS) names.pop();
  const count = rows.length - names.length;
  if (count) names.push(format(ngettext("one other", "{count} others", count), { count }));
  return format(text, { names: list.format(names) });
}
