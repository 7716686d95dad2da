/**
 * Renews the elements with `data-live` from the page's own address: when results have come, and
 * when another script sends the document an `outdated` event.
 */

import { find, renewRegions } from "../dom.js";
import { pause } from "../time.js";
import { onLobby } from "./connection.js";

const SHORTEST_PAUSE_MS = 2000;
const RETRY_MS = 10_000;

const { query, readAt } = find("#lobby-socket").dataset;
/** When the server read this page's leaderboards, by the server's clock. */
let knownAt = Number(readAt);
/** The time over which the server wants a crowd's requests to be spread. */
let spreadMs = 0;
let stale = false;
let busy = false;

/** Any number of calls make one request at a time, and none while the page is hidden. */
function renewSoon() {
  stale = true;
  work();
}

async function work() {
  if (busy) return;
  busy = true;
  while (stale && !document.hidden) {
    const wait = Math.random() * spreadMs;
    await pause(wait);
    stale = false;
    const renewed = await renew().catch(() => false);
    stale ||= !renewed;
    await pause(Math.max(renewed ? SHORTEST_PAUSE_MS : RETRY_MS, spreadMs - wait));
  }
  busy = false;
}

async function renew() {
  const headers = { "X-Leaderboards-Only": "1" };
  const response = await fetch(location.href, { headers, cache: "no-store" });
  if (!response.ok) return false;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const tag = page.getElementById("lobby-socket");
  // Past midnight, today's page follows another leaderboard.
  if (tag && tag.dataset.query !== query) location.reload();
  // Replacing what is being pressed, or the form that a dialog asks about, would lose the click.
  while (document.querySelector("[data-live] :active, dialog[open]")) await pause(200);
  renewRegions("[data-live]", page);
  return true;
}

onLobby("results", ({ at, within }) => {
  spreadMs = within * 1000;
  if (at <= knownAt) return;
  knownAt = at;
  renewSoon();
});
document.addEventListener("visibilitychange", work);
document.addEventListener("outdated", renewSoon);
