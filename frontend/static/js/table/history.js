/** Every version of this game: those seen on the socket, and the rest fetched when needed. */

import { table } from "./table.js";

/** @type {Map<number, GameState>} */
const versions = new Map([[table.state.version, table.state]]);
/** @type {Promise<void> | null} */
let loading = null;

async function load() {
  const response = await fetch(`/api/v1/games/${table.state.id}/replay`);
  if (!response.ok) return;
  for (const state of (await response.json()).states) versions.set(state.version, state);
}

/**
 * `null` if the server cannot be reached.
 *
 * @param {number} version
 */
export async function stateAt(version) {
  if (!versions.has(version)) {
    loading ??= load().catch(() => {});
    await loading;
    loading = null;
  }
  return versions.get(version) ?? null;
}

table.on("state", (/** @type {GameState} */ state) => versions.set(state.version, state));
