/** Keeps actions that the server has not answered across a reload, or a tab that is closed. */

import { gettext } from "../shared/i18n.js";
import { readStored } from "../shared/preferences.js";

/** @param {GameView} view */
export function storeUnsent(view) {
  const key = `kingsite:unsent:${view.state.id}`;
  let stored = false;

  /** @returns {boolean} false if the browser refuses */
  function store() {
    try {
      if (!view.settled) localStorage.setItem(key, JSON.stringify(view.unanswered));
      else if (stored) localStorage.removeItem(key);
      stored = !view.settled;
      return true;
    } catch {
      return view.settled;
    }
  }

  /** @type {Action[]} */
  const kept = readStored(`unsent:${view.state.id}`) ?? [];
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
