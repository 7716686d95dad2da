/** Someone who has missed some turns is waited for again as soon as they show that they are there. */

import { request } from "../../shared/api.js";

export function watchPresence() {
  /** @type {PartyState | undefined} */
  let party;
  /** A page that has just been opened or woken learns only from its next state that it is away. */
  let hasJustReturned = !document.hidden;
  let isAsking = false;
  /** The last party to which the player has come back. */
  let backIn = "";

  /** Whoever was away before "Play again" still is, but no row says so until the start. */
  function mayBeAway() {
    if (party?.status !== "waiting") return party?.me?.status === "away";
    return party.me !== null && party.id !== backIn;
  }

  async function comeBack() {
    if (!party || !mayBeAway() || document.hidden || isAsking) return;
    isAsking = true;
    backIn = party.id;
    // If it fails, the page still says that they are away, and the next touch tries again.
    await request(`parties/${party.id}/back`, {}).catch(() => {});
    isAsking = false;
  }

  document.addEventListener("pointerdown", comeBack, true);
  document.addEventListener("keydown", comeBack, true);
  document.addEventListener("visibilitychange", () => {
    hasJustReturned = !document.hidden;
    comeBack();
  });

  /** @param {PartyState} state */
  function show(state) {
    party = state;
    if (hasJustReturned) comeBack();
    hasJustReturned = false;
  }

  return { show };
}
