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
    // It rejects when the player closes the sheet, which is no fault.
    await navigator.share({ [what]: field.value }).catch(() => {});
    return "";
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
    // Plain http has no clipboard API.
    return document.execCommand("copy") ? copied : selected;
  }
}
