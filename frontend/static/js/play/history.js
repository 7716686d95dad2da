import { request } from "../shared/api.js";

/**
 * Keeps every version of a game: those that the table receives, and the rest fetched when needed.
 *
 * @param {Table} table
 * @returns {StateAt}
 */
export function keepHistory(table) {
  /** @type {Map<number, GameState>} */
  const versions = new Map();
  const keep = (/** @type {GameState} */ state) => versions.set(state.version, state);
  /** @type {Promise<void> | null} */
  let loading = null;
  table.watch("state", keep);

  return async (version) => {
    if (!versions.has(version)) {
      loading ??= request(`games/${table.state.id}/replay`).then(({ states }) => states.map(keep));
      await loading.catch(() => {});
      loading = null;
    }
    return versions.get(version) ?? null;
  };
}
