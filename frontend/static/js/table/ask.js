import { find } from "./dom.js";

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
