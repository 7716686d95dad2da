import { gettext } from "./i18n.js";

/**
 * Passes on a link, or a daily result: to a phone's share sheet, or else to the clipboard.
 *
 * @param {HTMLInputElement | HTMLTextAreaElement} field holds it
 * @param {"url" | "text"} what
 * @returns {Promise<string>} a note on where it went
 */
export async function pass(field, what) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    const error = await navigator.share({ [what]: field.value }).catch((error) => error);
    // Closing the sheet is no fault. If the browser refuses to open it, the clipboard is next.
    if (!error || error.name === "AbortError") return "";
  }
  const [copied, selected] = {
    url: [gettext("Link copied."), gettext("The link is selected. Copy it from there.")],
    text: [gettext("Result copied."), gettext("The text is selected. Copy it from there.")],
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
