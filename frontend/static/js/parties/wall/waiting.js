/** The wall before the start: the names as they arrive. */

import { find, setText } from "../../shared/dom.js";
import { format, gettext, ngettext } from "../../shared/i18n.js";
import { fit, keepFitted } from "./fit.js";
import { addName, createSeatList } from "./seat-list.js";

/** With more names than this, the rules give up their room. Each phone teaches them too. */
const CROWD = 32;

/**
 * @param {HTMLElement} root
 * @param {WallContext} context
 */
export function createWaitingView(root, context) {
  const box = find(".wall-fit", root);
  const showNames = createSeatList(find(".wall-names", root), (item) => addName(item, context));
  keepFitted(box, context.signal);

  return (/** @type {PartyState} */ party) => {
    const rows = party.rows.filter(({ status }) => status !== "left");
    setText(find(".wall-arrivals h2", root), headcount(party));
    root.classList.toggle("is-empty", rows.length === 0);
    root.classList.toggle("is-crowded", rows.length > CROWD);
    showNames(rows);
    fit(box);
  };
}

/** @param {PartyState} party */
function headcount({ people, door_open: isOpen }) {
  const count = format(ngettext("{people} player", "{people} players", people), { people });
  if (!isOpen) return `${count} · ${gettext("Closed to new players")}`;
  return people ? count : gettext("Waiting for players…");
}
