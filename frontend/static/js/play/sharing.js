/** The dialog for sharing shows one way, and folds the others away. */

import { find, onAction } from "../shared/dom.js";

/** The elements with `data-way`, the best first. @type {Element[] | undefined} */
let ways;

/** Puts first the best way whose field is not hidden. */
export function arrangeSharing() {
  ways ??= [...document.querySelectorAll("#share [data-way]")];
  const best = ways.find((way) => way.querySelector(":scope > :not([hidden])"));
  for (const way of ways) way.querySelector("button")?.classList.toggle("primary", way === best);
  if (!best || best.parentElement?.id === "share-first") return;
  find("#share-first").append(best);
  find("#share-more summary").after(...ways.filter((way) => way !== best));
}

/** @param {GameView} view */
export function addSharing(view) {
  onAction("share", arrangeSharing);
  find("#share").addEventListener("close", () => find("#share-note").replaceChildren());
  find("#game-link").setAttribute("value", location.origin + location.pathname);
  view.watch("state", ({ seed, rules }) => {
    // A deal's page is for the classic rules.
    find("#share-deal").hidden = seed === null || rules !== "classic";
    const url = `${location.origin}/deals/${encodeURIComponent(seed ?? "")}/`;
    find("#deal-link").setAttribute("value", url);
  });
}
