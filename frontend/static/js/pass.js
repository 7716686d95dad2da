/**
 * Passes on what a field holds: to a phone's share sheet, or else to the clipboard.
 *
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {ShareData} data
 * @returns {Promise<"shared" | "copied" | "selected">}
 */
export async function pass(field, data) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    // It rejects when the player closes the sheet, which is no fault.
    await navigator.share(data).catch(() => {});
    return "shared";
  }
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return "copied";
  } catch {
    // Plain http has no clipboard API.
    return document.execCommand("copy") ? "copied" : "selected";
  }
}
