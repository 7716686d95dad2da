/** Takes a relaxed game back, move by move, to the last point from which it can be won. */

import { isCalm } from "./board/motion.js";
import { find, onAction } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { pause } from "../shared/time.js";
import { request } from "../shared/api.js";

/** @param {Table} table */
export function addWayBack(table) {
  let isUnderWay = false;

  async function goBack() {
    const { version, undos } = await request(`games/${table.state.id}/way-back`);
    table.cursor.focus({ preventScroll: true });
    // It stops if anything else is played meanwhile.
    const isAt = (/** @type {number} */ step) => table.shown.version === version + step;
    for (let step = 0; step < undos && isAt(step); step++) {
      table.act({ type: "undo" });
      await pause(isCalm() ? 60 : 180);
      while (!table.settled) await pause(30);
    }
    if (isAt(undos)) table.say(gettext("From here it can be won. Try another move, or a hint."));
  }

  onAction("way-back", async () => {
    if (isUnderWay) return;
    isUnderWay = true;
    await goBack().catch(({ message }) => table.say(message, "wrong"));
    isUnderWay = false;
  });
  table.watch("show", ({ hint, hint_why }) => {
    find("#way-back").hidden = !(table.mayMove && hint && hint_why?.code === "hopeless");
  });
}
