import { request } from "../shared/api.js";

/**
 * Keeps every version of a game: those that the view receives, and the rest fetched when needed.
 *
 * @param {GameView} view
 * @returns {StateAt}
 */
export function keepHistory(view) {
  /** @type {Map<number, GameState>} */
  const versions = new Map();
  const keep = (/** @type {GameState} */ state) => versions.set(state.version, state);
  /** @type {Promise<void> | null} */
  let loading = null;
  view.watch("state", keep);

  return async (version) => {
    if (!versions.has(version)) {
      loading ??= request(`games/${view.state.id}/replay`).then(({ states }) => states.map(keep));
      await loading.catch(() => {});
      loading = null;
    }
    return versions.get(version) ?? null;
  };
}
