import { find, onAction } from "../shared/dom.js";
import { bindPreference } from "../shared/preferences.js";

/** Opens and closes the page's dialogs, and fills in their fields. @param {GameView} view */
export function addDialogs(view) {
  ["help", "settings", "share", "seal"].forEach(addSheet);
  find("#settings").querySelectorAll("input").forEach(bindPreference);
  find("#share").addEventListener("close", () => find("#share-note").replaceChildren());
  find("#game-link").setAttribute("value", location.origin + location.pathname);
  view.watch("state", ({ seed, rules }) => {
    // A deal's page is for the classic rules.
    find("#share-deal").hidden = seed === null || rules !== "classic";
    const url = `${location.origin}/deals/${encodeURIComponent(seed ?? "")}/`;
    find("#deal-link").setAttribute("value", url);
  });
}

/**
 * The action of this name opens the dialog of this id, and a tap beside it closes it.
 *
 * @param {string} name
 */
export function addSheet(name) {
  /** @type {HTMLDialogElement} */
  const dialog = find(`#${name}`);
  onAction(name, () => dialog.showModal());
  dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y, target }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
  return dialog;
}
