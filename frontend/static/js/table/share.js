/** Links to this game and, once its seed is shown, to its deal. */

import { gettext } from "../i18n.js";
import { find } from "./dom.js";
import { table } from "./table.js";

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain http has no clipboard API.
    return document.execCommand("copy");
  }
}

/** @param {HTMLInputElement} field */
async function pass(field) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    // It rejects when the player closes the sheet, which is no fault.
    return navigator.share({ url: field.value }).catch(() => {});
  }
  find("#share-note").textContent = (await copy(field))
    ? gettext("Link copied.")
    : gettext("The link is selected. Copy it from there.");
}

/** @type {HTMLInputElement[]} */
const [gameLink, dealLink] = [find("#game-link"), find("#deal-link")];
gameLink.value = location.origin + location.pathname;
for (const field of [gameLink, dealLink]) {
  field.nextElementSibling?.addEventListener("click", () => pass(field));
}
find("#share").addEventListener("close", () => find("#share-note").replaceChildren());

table.on("show", () => {
  const { seed } = table.state;
  find("#share-deal").hidden = seed === null;
  if (seed !== null) dealLink.value = `${location.origin}/deals/${encodeURIComponent(seed)}/`;
});
