import { request } from "../shared/api.js";

/** Once there is a result, shows what it has changed. @param {GamePage} page */
export function addRank(page) {
  /** The result and seed of the last request. Once a seed is shown, the rank can change. */
  let asked = "";

  page.view.watch("state", async (state) => {
    const key = JSON.stringify([state.result, state.seed]);
    if (!state.result || state.unsent || key === asked) return;
    asked = key;
    const standing = await request(`games/${state.id}/standing`).catch(() => null);
    // After a failure, the next state tries again.
    if (!standing) return void (asked = "");
    const { showChanges } = await import("./changes.js");
    // A later request may have been answered first.
    if (key === asked) showChanges(page, state, standing);
  });
}
