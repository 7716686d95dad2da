/** Polls for one player's game, because the lobby's list may be too short to hold it. */

import { request } from "../shared/api.js";
import { pause } from "../shared/time.js";

const EVERY_MS = 3000;

/**
 * @param {string} name
 * @param {(programme: Programme) => void} listener
 */
export async function followPlayer(name, listener) {
  for (;;) {
    await request(`players/${encodeURIComponent(name)}/game`).then(
      (onAir) => listener(programmeOf(onAir)),
      ({ cause }) => cause?.code === "not_found" && listener({ type: "off air", id: "gone" }),
    );
    await pause(EVERY_MS);
  }
}

/**
 * @param {{game: string | null, race: string | null, locked: boolean}} onAir
 * @returns {Programme}
 */
function programmeOf({ game, race, locked }) {
  if (race) return { type: "race", id: race };
  if (game) return { type: "game", id: game };
  return { type: "off air", id: locked ? "locked" : "unlisted" };
}
