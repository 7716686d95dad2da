/** Keeps actions that the server has not answered across a reload, or a tab that is closed. */

import { gettext } from "../shared/i18n.js";
import { read, write } from "../shared/storage.js";

/** @param {GameView} view */
export function storeUnsent(view) {
  const name = `unsent:${view.state.id}`;
  let stored = false;

  /** @returns {boolean} false if the browser refuses */
  function store() {
    if (view.settled && !stored) return true;
    stored = !view.settled;
    return write(name, stored ? view.unanswered : null) || !stored;
  }

  /** @type {Action[]} */
  const kept = read(name) ?? [];
  if ((stored = kept.length > 0) && !view.restore(kept)) {
    view.say(gettext("The game has moved on, so the move that was kept was not made."), "wrong");
  }
  // A phone can close a hidden page without any further event.
  document.addEventListener("visibilitychange", store);
  addEventListener("pagehide", store);
  view.on("state", () => stored && store());
  // Where nothing can be stored, the browser asks before the page is left.
  view.on("connection", ({ status }) => {
    window.onbeforeunload =
      status === "open" ? null : (event) => void (store() || event.preventDefault());
  });
}
