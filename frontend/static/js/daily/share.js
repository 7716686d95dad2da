/** The button that passes a daily result on. It may be replaced while the page is open. */

import { find } from "../shared/dom.js";
import { pass } from "../shared/share.js";

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof Element) || target.id !== "share-result") return;
  find("#daily-note").textContent = await pass(find("#daily-text"), "text");
});
