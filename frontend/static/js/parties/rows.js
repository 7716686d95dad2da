/** What pages show of one row of a party: its name and its board. */

import { append } from "../shared/dom.js";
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
 * Replaces the element's content with the name, and a badge for a bot.
 *
 * @param {Element} element
 * @param {PartyRow} row
 */
export function drawName(element, row) {
  const name = nameOf(row);
  if (element.firstChild?.textContent === name && element.children.length === 1 + +row.bot) return;
  element.classList.add("party-name");
  element.replaceChildren();
  append(element, "bdi", { textContent: name });
  if (row.bot) append(element, "span", { className: "badge", textContent: gettext("Bot") });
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
