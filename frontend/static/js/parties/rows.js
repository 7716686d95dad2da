/** What pages show of one row of a party: its name and its board. */

import { append } from "../shared/dom.js";
import { emblem } from "../shared/emblem.js";
import { format, gettext, pgettext } from "../shared/i18n.js";

/** @param {PartyRow} row */
export function nameOf({ name, advisor }) {
  if (!advisor) return name || gettext("Deleted account");
  const strengths = [
    pgettext("strength", "Casual"),
    pgettext("strength", "Steady"),
    pgettext("strength", "Master"),
  ];
  return strengths[advisor - 1];
}

/** The name for a sentence, where no badge says that it is a bot's. @param {PartyRow} row */
export function nameInText(row) {
  const name = row.bot ? format(gettext("{name} (bot)"), { name: nameOf(row) }) : nameOf(row);
  // These marks stop a right-to-left name from reordering the words around it.
  return `\u2068${name}\u2069`;
}

/**
 * Replaces the element's content with the emblem, the name, and a badge for a bot.
 *
 * @param {HTMLElement} element
 * @param {PartyRow} row
 * @param {boolean} [hasBadge] false where the caller has a better place for the badge
 */
export function drawName(element, row, hasBadge = row.bot) {
  const key = `${row.name} ${row.advisor} ${hasBadge}`;
  if (element.dataset.drawn === key) return;
  element.dataset.drawn = key;
  element.classList.add("party-name");
  // An advisor's emblem follows from its stored name, so it is the same in every language.
  element.replaceChildren(row.name && emblem(row.name));
  append(element, "bdi", { textContent: nameOf(row) });
  if (hasBadge) addBotBadge(element);
}

/** @param {Element} parent */
export function addBotBadge(parent) {
  return append(parent, "span", { className: "badge", textContent: gettext("Bot") });
}

/**
 * A row's board, for the `show` of a `Board`.
 *
 * @param {PartyRow} row
 * @returns {BoardState}
 */
export function boardOf(row) {
  const cells = (row.board ?? "--".repeat(16)).match(/../g) ?? [];
  return { board: cells.map((cell) => (cell === "--" ? null : cell)) };
}
