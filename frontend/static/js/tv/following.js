/** Which game one player is at. The lobby's list may be too short to hold it, so this asks. */

import { request } from "../table/api.js";
import { pause } from "../time.js";

const EVERY_MS = 3000;

/**
 * @param {string} name
 * @param {(game: string | null) => void} listener
 */
export async function followPlayer(name, listener) {
  for (;;) {
    const found = await request(`players/${encodeURIComponent(name)}/game`).catch(() => null);
    if (found) listener(found.game);
    await pause(EVERY_MS);
  }
}
