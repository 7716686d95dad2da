/** Asks before a form starts a game that would resign one in progress. */

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("give-up"));
const kinds = dialog.dataset.kinds?.split(" ") ?? [];

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const kind = String(new FormData(form, event.submitter).get("kind"));
  if (!kinds.includes(kind) || dialog.returnValue) return;
  event.preventDefault();
  dialog.showModal();
  dialog.onclose = () => {
    if (dialog.returnValue) form.requestSubmit(event.submitter);
    dialog.returnValue = "";
  };
});
