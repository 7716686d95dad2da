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
    // A later request has taken this one's place.
    if (key !== asked) return;
    // After a failure, the next state tries again.
    if (!standing) return void (asked = "");
    (await import("./changes.js")).showChanges(page, state, standing);
  });
}
