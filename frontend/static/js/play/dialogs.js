import { find, onAction } from "../shared/dom.js";
import { bindPreference } from "../shared/preferences.js";

/** Lets the page's dialogs be opened, and ties each setting to its preference. */
export function addDialogs() {
  for (const name of ["help", "settings", "share", "seal"]) {
    /** @type {HTMLDialogElement} */
    const dialog = find(`#${name}`);
    onAction(name, () => dialog.showModal());
    dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y, target }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
    });
  }
  find("#settings").querySelectorAll("input").forEach(bindPreference);
}

/**
 * Asks the player before something that cannot be taken back.
 *
 * @param {{title: string, text: string, confirm: string}} question
 * @returns {Promise<boolean>}
 */
export function ask({ title, text, confirm }) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#ask");
  if (dialog.open) return Promise.resolve(false);
  find("#ask-title").textContent = title;
  find("#ask-text").textContent = text;
  find('[data-action="confirm"]').textContent = confirm;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
