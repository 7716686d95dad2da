/** The relaxed games that this device keeps, and whose they are. */

import { names, read, watch, write } from "../shared/storage.js";

/** The service worker cannot read `localStorage`, so this cache tells it which games are kept. */
const INDEX = "games";
/** What this page has put there, by the game's id. */
const indexed = new Map();

/** The key of the account that is logged in on this device. @returns {string | null} */
export function currentOwner() {
  return read("owner");
}

/** Whether whoever uses the device now may see it. @param {KeptGame} game */
export function isOwn({ owner }) {
  return owner === null || owner === currentOwner();
}

/** @param {KeptGame} game */
export function isUnsent({ saved, actions }) {
  return saved < actions.length;
}

/** Whether the server lacks anything: an action, or the switch. @param {KeptGame} game */
export function needsUpload(game) {
  return isUnsent(game) || game.audience?.isSent === false;
}

/** An untouched game may be unsent too, but has nothing to lose. @param {KeptGame} game */
export function hasUnsentActions(game) {
  return isUnsent(game) && game.actions.length > 0;
}

/** @param {string} id @returns {KeptGame | null} */
export function keptGame(id) {
  const game = read(`game:${id}`);
  const audience = read(`game-audience:${id}`) ?? undefined;
  return game && { ...game, saved: read(`game-saved:${id}`) ?? -1, audience };
}

/** Everyone's games, the oldest first. @returns {KeptGame[]} */
export function allGames() {
  const games = names("game:").flatMap((name) => keptGame(name.split(":")[1]) ?? []);
  return games.sort((one, other) => one.began - other.began);
}

export function ownGames() {
  return allGames().filter((game) => isOwn(game) && !game.successor);
}

/** Calls `listener` now, and when a game changes in any tab. @param {() => void} listener */
export function watchGames(listener) {
  watch("game", listener);
}

/**
 * The game is stored at once. The promise waits until the service worker knows of it too.
 *
 * @param {KeptGame} game
 * @returns {Promise<boolean>} false if the game lasts only as long as the page
 */
export async function keep(game) {
  const isStored = write(`game:${game.id}`, { ...game, saved: undefined, audience: undefined });
  await markSaved(game, game.saved);
  return isStored;
}

/**
 * This is stored apart from the actions, or a tab that only follows the game could overwrite the
 * newest move of the tab that plays it.
 *
 * @param {KeptGame} game
 * @param {number} saved
 */
export function markSaved(game, saved) {
  write(`game-saved:${game.id}`, saved);
  return addToIndex({ ...game, saved });
}

/**
 * Turns a game's switch. Like `saved`, that is stored apart from the actions.
 *
 * @param {{id: string}} game
 * @param {boolean} invited
 */
export function chooseAudience({ id }, invited) {
  write(`game-audience:${id}`, { invited, isSent: false });
}

/**
 * Takes the server's word for a game's switch, unless the server has yet to hear of a choice.
 *
 * @param {{id: string, audience?: boolean}} stored
 * @param {boolean} [sent] the choice that this answers
 */
export function noteAudience({ id, audience: invited = false }, sent) {
  const known = read(`game-audience:${id}`) ?? { invited: false, isSent: true };
  const isNews = known.isSent ? known.invited !== invited : known.invited === sent;
  if (isNews) write(`game-audience:${id}`, { invited, isSent: true });
}

/** @param {{id: string}} game */
export async function forget(game) {
  for (const part of ["game", "game-saved", "game-audience"]) write(`${part}:${game.id}`, null);
  indexed.delete(game.id);
  await changeIndex((index) => index.delete(addressOf(game)));
}

/**
 * Forgets the games that the server has closed, unless they have moves that it lacks.
 *
 * @param {string[]} openIds
 */
export function forgetClosed(openIds) {
  for (const game of allGames()) {
    if (!needsUpload(game) && !openIds.includes(game.id)) forget(game);
  }
}

/** @param {KeptGame} game */
async function addToIndex(game) {
  const entry = JSON.stringify({ rules: game.rules, isOnServer: game.saved >= 0 });
  if (indexed.get(game.id) === entry) return;
  indexed.set(game.id, entry);
  await changeIndex((index) => index.put(addressOf(game), new Response(entry)));
}

/** @param {(index: Cache) => Promise<unknown>} change */
async function changeIndex(change) {
  try {
    await change(await caches.open(INDEX));
  } catch {
    // Over plain http, or with storage blocked, there is no service worker to tell.
  }
}

/** @param {{id: string}} game */
export function addressOf({ id }) {
  return `/games/${id}/`;
}

/**
 * @param {GameRecord} record
 * @param {string | null} owner
 * @returns {KeptGame}
 */
export function fromRecord({ id, seed, rules, age_ms, actions }, owner) {
  const now = Date.now();
  const timed = actions.map(
    ([type, cells, age]) => /** @type {KeptAction} */ ([type, cells, now - age]),
  );
  return { id, seed, rules, began: now - age_ms, actions: timed, owner, saved: actions.length };
}

/** @param {KeptGame} game @returns {GameRecord} */
export function toRecord({ id, seed, rules, began, actions, audience }) {
  const age = (/** @type {number} */ at) => Math.max(0, Math.round(Date.now() - at));
  return {
    ...{ id, seed, rules, age_ms: age(began) },
    actions: actions.map(([type, cells, at]) => [type, cells, age(at)]),
    audience: audience?.isSent === false ? audience.invited : undefined,
  };
}

/**
 * Keeps a game that a page has brought from the server, unless this device has got further.
 *
 * @param {GameRecord} record
 * @param {string | null} owner
 */
export function adopt(record, owner) {
  const brought = fromRecord(record, owner);
  if (!isOwn(brought)) return brought;
  noteAudience(record);
  const kept = keptGame(brought.id);
  const game = kept && (isUnsent(kept) || kept.saved >= brought.saved) ? kept : brought;
  keep(game);
  return game;
}
