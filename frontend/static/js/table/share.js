/** Links to this game and, once its seed is shown, to its deal. */

import { gettext } from "../i18n.js";
import { pass } from "../pass.js";
import { find } from "./dom.js";
import { table } from "./table.js";

/** @param {HTMLInputElement} field */
async function passLink(field) {
  find("#share-note").textContent = {
    shared: "",
    copied: gettext("Link copied."),
    selected: gettext("The link is selected. Copy it from there."),
  }[await pass(field, { url: field.value })];
}

/** @type {HTMLInputElement[]} */
const [gameLink, dealLink] = [find("#game-link"), find("#deal-link")];
gameLink.value = location.origin + location.pathname;
for (const field of [gameLink, dealLink]) {
  field.nextElementSibling?.addEventListener("click", () => passLink(field));
}
find("#share").addEventListener("close", () => find("#share-note").replaceChildren());

table.on("show", () => {
  const { seed } = table.state;
  find("#share-deal").hidden = seed === null;
  if (seed !== null) dealLink.value = `${location.origin}/deals/${encodeURIComponent(seed)}/`;
});
