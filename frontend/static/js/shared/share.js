/**
 * A button with `data-share` shares the field of that id, through a phone's share sheet or the
 * clipboard. The element that its `data-note` names then says what happened. A field with
 * `data-code` is always copied.
 */

import { find } from "./dom.js";
import { gettext } from "./i18n.js";

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
async function share(field) {
  const what = "code" in field.dataset ? "code" : field.matches("textarea") ? "text" : "url";
  if (what !== "code" && navigator.share && matchMedia("(pointer: coarse)").matches) {
    const error = await navigator.share({ [what]: field.value }).catch((error) => error);
    // AbortError means that the user closed the sheet. After other errors, try the clipboard.
    if (!error || error.name === "AbortError") return "";
  }
  const [copied, selected] = {
    url: [gettext("Link copied."), gettext("The link is selected. Copy it from there.")],
    text: [gettext("Result copied."), gettext("The text is selected. Copy it from there.")],
    code: [gettext("Code copied."), gettext("The text is selected. Copy it from there.")],
  }[what];
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return copied;
  } catch {
    // Plain http has no clipboard API, and a browser can refuse it.
    return document.execCommand("copy") ? copied : selected;
  }
}

// Listen on the document, because a button can be replaced while the page is open.
document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.share) return;
  find(`#${target.dataset.note}`).textContent = await share(find(`#${target.dataset.share}`));
});
