import { append } from "./dom.js";
import { gettext } from "./i18n.js";

/**
 * Asks before something that cannot be taken back.
 *
 * @param {{title: string, text: string, confirm: string}} question
 * @returns {Promise<boolean>}
 */
export function ask({ title, text, confirm }) {
  if (openQuestion()) return Promise.resolve(false);
  document.getElementById("ask")?.remove();
  const dialog = /** @type {HTMLDialogElement} */ (append(document.body, "dialog", { id: "ask" }));
  dialog.setAttribute("role", "alertdialog");
  dialog.setAttribute("aria-labelledby", "ask-title");
  dialog.setAttribute("aria-describedby", "ask-text");
  append(dialog, "h2", { id: "ask-title", textContent: title });
  append(dialog, "p", { id: "ask-text", textContent: text });
  const form = append(dialog, "form", { className: "dialog-actions" });
  form.setAttribute("method", "dialog");
  const no = append(form, "button", { className: "button", textContent: gettext("Cancel") });
  const yes = append(form, "button", { className: "button primary", textContent: confirm });
  no.dataset.action = "cancel";
  yes.dataset.action = "confirm";
  yes.setAttribute("value", "yes");
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** @returns {HTMLDialogElement | null} */
export function openQuestion() {
  return document.querySelector("#ask[open]");
}
