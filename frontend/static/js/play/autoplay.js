/** Two buttons that make several actions in a row for the player. */

import { find, onAction } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { pause } from "../shared/time.js";
import { prefersReducedMotion } from "./board/motion.js";

/** Once the stock is empty, any removals win, so one tap makes them all. @param {GameView} view */
export function addFinish(view) {
  const button = find("#finish");
  const isCertain = () => view.mayMove && view.shown.stock === 0 && view.shown.legal.length > 0;

  view.watch("show", () => (button.hidden = !isCertain()));
  onAction("finish", async () => {
    view.cursor.focus({ preventScroll: true });
    while (isCertain()) {
      view.act({ type: "remove", cells: view.shown.legal[0] });
      await pause(prefersReducedMotion() ? 0 : 140);
    }
  });
}

/**
 * Undoes moves back to the last position that can be won.
 *
 * @param {GameView} view
 * @param {NonNullable<GameSource["findWayBack"]>} findWayBack
 */
export function addRewind(view, findWayBack) {
  const button = find("#rewind");
  let isUnderWay = false;

  async function goBack() {
    const { version, undos } = await findWayBack();
    view.cursor.focus({ preventScroll: true });
    // It stops if anything else is played meanwhile.
    const isAt = (/** @type {number} */ step) => view.shown.version === version + step;
    for (let step = 0; step < undos && isAt(step); step++) {
      view.act({ type: "undo" });
      await pause(prefersReducedMotion() ? 60 : 180);
    }
    if (isAt(undos)) view.say(gettext("From here it can be won. Try another move, or a hint."));
  }

  onAction("rewind", async () => {
    if (isUnderWay) return;
    isUnderWay = true;
    await goBack();
    isUnderWay = false;
  });
  view.watch("show", ({ hint, hint_why }) => {
    button.hidden = !(view.mayMove && hint && hint_why?.code === "hopeless");
  });
}
