import { find, onAction } from "../shared/dom.js";
import { bindPreference } from "../shared/preferences.js";

/**
 * Opens and closes the page's dialogs. The seal is checked once somebody asks for it.
 *
 * @param {GameView} view
 * @param {StateAt} stateAt
 */
export function addDialogs(view, stateAt) {
  ["help", "settings", "share"].forEach(addSheet);
  find("#settings").querySelectorAll("input").forEach(bindPreference);
  const checkSeal = () => import("./seal.js").then(({ addSeal }) => addSeal(view, stateAt));
  document.querySelector("#seal")?.addEventListener("toggle", checkSeal, { once: true });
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
