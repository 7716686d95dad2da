/** The button that passes a daily result on. It may be replaced while the page is open. */

import { gettext } from "../i18n.js";
import { pass } from "../pass.js";
import { find } from "../table/dom.js";

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof Element) || target.id !== "share-result") return;
  /** @type {HTMLTextAreaElement} */
  const field = find("#daily-text");
  const how = await pass(field, { text: field.value });
  find("#daily-note").textContent = {
    shared: "",
    copied: gettext("Result copied."),
    selected: gettext("The text is selected. Copy it from there."),
  }[how];
});
