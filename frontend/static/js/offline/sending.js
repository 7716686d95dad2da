/** Sends the games that the server lacks, and so finds out whether it can be reached. */

import { request } from "../shared/api.js";
import { csrfToken } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { pause } from "../shared/time.js";
import * as games from "./kept-games.js";
import { tell } from "./news.js";
import { isLeaving, meet } from "./owner.js";

/** A line that hangs counts as none after this long. */
const PATIENCE_MS = 3000;
const STAMP_TIMEOUT_MS = 8000;
const UPLOAD_TIMEOUT_MS = 20_000;
const [RETRY_MS, LONGEST_RETRY_MS] = [3000, 30_000];
/** An upload stays well within the server's limits. A longer game goes alone. */
const [MOST_GAMES, MOST_ACTIONS] = [20, 1500];
const TEMPORARY = ["too_fast", "unavailable"];

/** Whether this is one of the service worker's copies, which it shows if the server is away. */
export const isStoredPage = Boolean(globalThis.document?.querySelector("html[data-stored]"));

/** `server` gets a "change" event when `isReachable` changes. */
export const server = Object.assign(new EventTarget(), { isReachable: !isStoredPage });

/** @type {Promise<boolean> | null} */
let sending = null;
let retryTimer = 0;
let failedUploads = 0;

/**
 * If this fails, it tries again by itself until it works.
 *
 * @returns {Promise<boolean>} whether the server answered
 */
export function sendGames() {
  return (sending ??= attempt().finally(() => (sending = null)));
}

/** Like `sendGames`, for someone who is waiting. */
export async function reachServer() {
  return server.isReachable && Promise.race([sendGames(), pause(PATIENCE_MS).then(() => false)]);
}

export function unsentGames() {
  return games.ownGames().filter((game) => games.needsUpload(game) && !game.refused);
}

async function attempt() {
  clearTimeout(retryTimer);
  const hasAnswered = await greet().catch(() => false);
  setReachable(hasAnswered);
  if (hasAnswered) {
    // One tab at a time, or two of them could each make a stranger a guest.
    const done = navigator.locks?.request("sending", uploadAll) ?? uploadAll();
    failedUploads = (await done) ? 0 : failedUploads + 1;
  }
  // The random delay stops all devices from asking at once after a restart.
  const wait = hasAnswered ? Math.min(RETRY_MS * failedUploads, LONGEST_RETRY_MS) : RETRY_MS;
  if (!hasAnswered || failedUploads) retryTimer = setTimeout(sendGames, wait * (1 + Math.random()));
  return hasAnswered;
}

/** Asks who is logged in. The answer also renews the cookie that an upload needs. */
async function greet() {
  const slow = setTimeout(() => setReachable(false), PATIENCE_MS);
  const signal = AbortSignal.timeout(STAMP_TIMEOUT_MS);
  const answer = await fetch("/stamp/", { signal }).finally(() => clearTimeout(slow));
  if (!answer.ok) return false;
  meet(await answer.json());
  if (!isLeaving()) return true;
  const headers = { "X-CSRFToken": csrfToken() };
  const { ok } = await fetch("/accounts/logout/", { method: "POST", headers, signal });
  if (ok) location.reload();
  return false;
}

/** @returns {Promise<boolean>} false if a later try may send more */
async function uploadAll() {
  for (let batch = nextBatch(); batch.length; batch = nextBatch()) {
    const body = { owner: games.currentOwner(), games: batch.map(games.toRecord) };
    /** @type {UploadAnswer[]} */
    let answers;
    try {
      answers = (await request("relaxed-games", body, UPLOAD_TIMEOUT_MS)).games;
    } catch (error) {
      const refusal = /** @type {Refusal | undefined} */ (/** @type {Error} */ (error).cause);
      if (refusal?.code !== "malformed") return false;
      answers = batch.map(() => ({ stored: null, note: null, refusal }));
    }
    batch.forEach((sent, index) => takeAnswer(sent, answers[index]));
    if (answers.some(({ refusal }) => refusal && TEMPORARY.includes(refusal.code))) return false;
    server.dispatchEvent(new Event("uploaded"));
  }
  return true;
}

function nextBatch() {
  let size = 0;
  return unsentGames()
    .filter(({ actions }, index) => (size += actions.length) <= MOST_ACTIONS || index === 0)
    .slice(0, MOST_GAMES);
}

/**
 * @param {KeptGame} sent
 * @param {UploadAnswer} answer
 */
function takeAnswer(sent, { stored, note, refusal }) {
  const game = games.keptGame(sent.id);
  if (!game) return;
  if (note) tell(note);
  if (!stored) {
    if (!refusal || TEMPORARY.includes(refusal.code)) return;
    games.keep({ ...game, refused: true });
    const sentence = gettext("A game could not be saved, and stays on this device. {reason}");
    return tell(format(sentence, { reason: refusal.message }));
  }
  games.noteAudience(stored, games.toRecord(sent).audience);
  const saved = stored.actions.length;
  const isAsSent = courseOf(stored) === courseOf(sent);
  // Moves that were made in the meantime are not dropped: the next upload settles it.
  if (!isAsSent && game.actions.length > sent.actions.length) return;
  if (isAsSent && stored.id === game.id) return void games.markSaved(game, saved);
  const now = isAsSent ? { ...game, id: stored.id, saved } : games.fromRecord(stored, game.owner);
  games.keep(now);
  if (now.id === game.id) return;
  games.noteAudience({ id: game.id }, game.audience?.invited);
  games.keep({ ...game, saved: game.actions.length, successor: now.id });
}

/** @param {KeptGame | GameRecord} game */
function courseOf({ actions }) {
  return actions.map(([type, cells]) => (type === "undo" ? type : `${type} ${cells}`)).join();
}

/** @param {boolean} isReachable */
function setReachable(isReachable) {
  if (server.isReachable === isReachable) return;
  server.isReachable = isReachable;
  server.dispatchEvent(new Event("change"));
}
