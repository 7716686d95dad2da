/** Takes a relaxed game back, move by move, to the last point from which it can be won. */

import { prefersReducedMotion } from "./board/motion.js";
import { find, onAction } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { pause } from "../shared/time.js";
import { request } from "../shared/api.js";

/** @param {GameView} view */
export function addWayBack(view) {
  let isUnderWay = false;

  async function goBack() {
    const { version, undos } = await request(`games/${view.state.id}/way-back`);
    view.cursor.focus({ preventScroll: true });
    // It stops if anything else is played meanwhile.
    const isAt = (/** @type {number} */ step) => view.shown.version === version + step;
    for (let step = 0; step < undos && isAt(step); step++) {
      view.act({ type: "undo" });
      await pause(prefersReducedMotion() ? 60 : 180);
      while (!view.settled) await pause(30);
    }
    if (isAt(undos)) view.say(gettext("From here it can be won. Try another move, or a hint."));
  }

  onAction("way-back", async () => {
    if (isUnderWay) return;
    isUnderWay = true;
    await goBack().catch(({ message }) => view.say(message, "wrong"));
    isUnderWay = false;
  });
  view.watch("show", ({ hint, hint_why }) => {
    find("#way-back").hidden = !(view.mayMove && hint && hint_why?.code === "hopeless");
  });
}
