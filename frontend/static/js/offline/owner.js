/** Follows who is logged in, so that a shared device shows and sends nobody's games as another's. */

import { names, read, write } from "../shared/storage.js";
import { allGames, currentOwner, forget, keep, needsUpload } from "./kept-games.js";

/**
 * Takes the server's word for who is logged in. An account gets the guest's games, as on the
 * server. Of another account's games only the unsent ones stay, hidden until it is back.
 *
 * @param {import("../site/stale-page.js").Stamp} stamp
 */
export function meet({ owner, private: isPrivate, unlisted }) {
  if (owner !== read("leaving")) write("leaving", null);
  if (isLeaving()) return;
  if (isPrivate && !owner) removeStoredPages();
  write("members-only", (isPrivate && owner !== null) || null);
  write("unlisted", unlisted || null);
  if (owner === currentOwner()) return;
  write("audience", null);
  if (currentOwner()) write("news", null);
  write("owner", owner);
  for (const game of allGames()) {
    if (game.owner === null) {
      // It was the guest who invited an audience.
      write(`game-audience:${game.id}`, null);
      keep({ ...game, owner });
    } else if (game.owner !== owner && !needsUpload(game)) forget(game);
  }
  document.dispatchEvent(new Event("check-stale"));
}

/** Whether an account has logged out here, and the server has yet to hear of it. */
export function isLeaving() {
  return read("leaving") !== null;
}

/** Clears all that is stored for the account that is logging out. */
export async function leave() {
  const owner = currentOwner();
  // This is a second try, and the server has still not heard of the first.
  if (owner === null) return;
  const games = allGames().filter((game) => game.owner === owner);
  write("leaving", owner);
  const personal = ["owner", "news", "audience", "unlisted", ...names("unsent:")];
  for (const name of personal) write(name, null);
  await Promise.all(games.map(forget));
  if (read("members-only")) await removeStoredPages();
}

async function removeStoredPages() {
  try {
    await (await navigator.serviceWorker.getRegistration())?.unregister();
    await Promise.all((await caches.keys()).map((name) => caches.delete(name)));
  } catch {
    // Over plain http, or with storage blocked, none were stored.
  }
}
