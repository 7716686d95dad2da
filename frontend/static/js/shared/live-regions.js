/** Refreshes the elements with `data-live` by fetching the page again. */

import { pause } from "./time.js";

const SHORTEST_PAUSE_MS = 2000;
const RETRY_MS = 10_000;
const NO_ACCESS = [403, 404];
const LIVE = "[data-live], [data-mark]";

let spreadMs = 0;
let changedAt = 0;
let stale = false;
let busy = false;

/**
 * Any number of calls make one request at a time, and none while the page is hidden.
 *
 * @param {number} [within] the time over which the server wants a crowd's requests to be spread
 * @param {number} [at] when the page's content changed, by the server's clock
 */
export function refreshSoon(within = 0, at = changedAt) {
  changedAt = at;
  spreadMs = within;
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
    const refreshed = await refresh().catch(() => false);
    stale ||= !refreshed;
    await pause(Math.max(refreshed ? SHORTEST_PAUSE_MS : RETRY_MS, spreadMs - wait));
  }
  busy = false;
}

async function refresh() {
  const headers = { "X-Leaderboards-Only": "1" };
  const response = await fetch(location.href, { headers, cache: "no-store" });
  if (!response.ok && !NO_ACCESS.includes(response.status)) return false;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // The page is gone or forbidden now. Reloading shows the server's explanation.
  if (!response.ok || (document.querySelector(LIVE) && !page.querySelector(LIVE))) {
    location.reload();
  }
  const [before, now] = [document, page].map((each) => each.getElementById("lobby-socket"));
  // Past midnight, today's page follows another leaderboard.
  if (now && now.dataset.query !== before?.dataset.query) location.reload();
  // A copy that is shared with other visitors may be from before the change.
  const isShared = response.headers.get("Cache-Control")?.includes("public");
  if (isShared && Number(now?.dataset.readAt) < changedAt) stale = true;
  // Replacing what is being pressed would lose the click.
  while (document.querySelector("[data-live] :active")) await pause(200);
  refreshRegions(LIVE, page);
  return true;
}

/**
 * Replaces these regions with those of a newer copy of the page, by id. The keyboard's focus
 * stays on the same control, and open <details> stay open.
 *
 * @param {string} selector
 * @param {Document} page
 */
export function refreshRegions(selector, page) {
  for (const region of document.querySelectorAll(selector)) {
    const fresh = page.getElementById(region.id);
    if (!fresh) continue;
    keepOpenDetails(region, fresh);
    if (fresh.isEqualNode(region)) continue;
    const focused = region.contains(document.activeElement) ? document.activeElement : null;
    region.replaceWith(fresh);
    if (!focused) continue;
    const candidates = /** @type {HTMLElement[]} */ ([
      ...fresh.querySelectorAll(focused.localName),
    ]);
    const same = (/** @type {Element} */ candidate) =>
      ["id", "href", "value"].every(
        (key) => candidate.getAttribute(key) === focused.getAttribute(key),
      );
    (candidates.find(same) ?? candidates[0])?.focus({ preventScroll: true });
  }
}

/**
 * @param {Element} region
 * @param {Element} fresh
 */
function keepOpenDetails(region, fresh) {
  const title = (/** @type {Element} */ fold) => fold.querySelector("summary")?.textContent;
  const folds = [...region.querySelectorAll("details")];
  for (const fold of fresh.querySelectorAll("details")) {
    const at = folds.findIndex((each) => title(each) === title(fold));
    if (at >= 0) fold.open = folds.splice(at, 1)[0].open;
  }
}
