/** Once the stock is out, whatever is removed wins. So one tap removes it all. */

import { isCalm } from "./board/motion.js";
import { find, onAction } from "../shared/dom.js";
import { pause } from "../shared/time.js";

/** @param {Table} table */
export function addFinish(table) {
  const button = find("#finish");
  const isCertain = () => table.mayMove && table.shown.stock === 0 && table.shown.legal.length > 0;

  table.watch("show", () => (button.hidden = !isCertain()));
  onAction("finish", async () => {
    table.cursor.focus({ preventScroll: true });
    while (isCertain()) {
      table.act({ type: "remove", cells: table.shown.legal[0] });
      await pause(isCalm() ? 0 : 140);
    }
  });
}
