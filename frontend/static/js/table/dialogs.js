/** Opens the dialogs, and ties each setting to its preference. */

import { setPreference, watchPreference } from "../preferences.js";
import { find, onAction } from "./dom.js";

for (const name of ["help", "settings", "share", "seal"]) {
  /** @type {HTMLDialogElement} */
  const dialog = find(`#${name}`);
  onAction(name, () => dialog.showModal());
  dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y, target }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
}

for (const box of find("#settings").querySelectorAll("input")) {
  const name = /** @type {Parameters<typeof setPreference>[0]} */ (box.name);
  const [on, off] = name === "deck" ? ["large", "classic"] : [true, false];
  watchPreference(name, (value) => (box.checked = value === on));
  box.addEventListener("change", () => setPreference(name, box.checked ? on : off));
}
