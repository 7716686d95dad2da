/** Keeps actions that the server has not answered across a reload, or a tab that is closed. */

import { gettext } from "../shared/i18n.js";

/** @param {Table} table */
export function keepUnsent(table) {
  const key = `kingsite:unsent:${table.state.id}`;
  let stored = false;

  /** @returns {boolean} false if the browser refuses */
  function store() {
    try {
      if (!table.settled) localStorage.setItem(key, JSON.stringify(table.unanswered));
      else if (stored) localStorage.removeItem(key);
      stored = !table.settled;
      return true;
    } catch {
      return table.settled;
    }
  }

  /** @returns {Action[]} */
  function read() {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "[]");
    } catch {
      return [];
    }
  }

  const kept = read();
  if ((stored = kept.length > 0) && !table.restore(kept)) {
    table.say(gettext("The game has moved on, so the move that was kept was not made."), "wrong");
  }
  // A phone ends a hidden page without any further event.
  document.addEventListener("visibilitychange", store);
  addEventListener("pagehide", store);
  table.on("state", () => stored && store());
  // Where nothing can be stored, the browser asks before the page is left.
  table.on("connection", ({ status }) => {
    window.onbeforeunload =
      status === "open" ? null : (event) => void (store() || event.preventDefault());
  });
}
