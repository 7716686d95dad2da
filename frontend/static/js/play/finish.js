/** Once the stock is out, whatever is removed wins. So one tap removes it all. */

import { prefersReducedMotion } from "./board/motion.js";
import { find, onAction } from "../shared/dom.js";
import { pause } from "../shared/time.js";

/** @param {GameView} view */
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
