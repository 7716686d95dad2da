/** Polls for one player's game, because the lobby's list may be too short to hold it. */

import { request } from "../shared/api.js";
import { pause } from "../shared/time.js";

const EVERY_MS = 3000;

/**
 * @param {string} name
 * @param {(game: string | null, whyNone: WhyNoGame) => void} listener
 */
export async function followPlayer(name, listener) {
  for (;;) {
    await request(`players/${encodeURIComponent(name)}/game`).then(
      ({ game, locked }) => listener(game, locked ? "locked" : "unlisted"),
      ({ cause }) => cause?.code === "not_found" && listener(null, "gone"),
    );
    await pause(EVERY_MS);
  }
}
