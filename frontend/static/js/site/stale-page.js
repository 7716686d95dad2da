/**
 * Notices when a page is stale, by comparing the stamp that it was rendered
 * with to the server's. It then reloads the page, or says what has changed.
 *
 * A script can ask for a check by sending the document a "check-stale" event.
 */

import { showBanner } from "../shared/banners.js";
import { cameBack, csrfToken } from "../shared/dom.js";

/**
 * @typedef {object} Stamp
 * @property {string} build
 * @property {string | null} account
 * @property {string | null} owner the key under which this device keeps the account's games
 * @property {string} language the reader's, which a page with a language in its address ignores
 * @property {boolean} private
 * @property {boolean} unlisted whether the account hides all its games
 * @property {{id: string, status: string} | null} race the race that the player has joined
 * @property {number} notices how many are unseen
 * @property {string} [method] of the request that the page answered
 */

/** What Chromium, Firefox and WebKit each say when an `import()` fails. */
const MISSING_SCRIPT = /^TypeError: .*(imported module|module script)/;

/** @param {Stamp} initial */
export function watchForStalePage(initial) {
  const token = csrfToken();
  let asked = 0;

  const check = async () => {
    const turn = ++asked;
    /** @type {Stamp | null} */
    const now = await fetch("/stamp/")
      .then((it) => (it.ok ? it.json() : null))
      .catch(() => null);
    // If no answer came, the next event checks again.
    if (!now || turn !== asked) return;
    const loggedOut = initial.account !== null && now.account === null;
    showBanner("logged-out", loggedOut);
    if (loggedOut) return;
    // An upgrade never interrupts a game. The next page brings it.
    const isPlaying = document.querySelector("#game.is-own:not(.has-result)") !== null;
    const wasUpgraded = now.build !== initial.build && !isPlaying;
    const hasOldToken = token !== "" && token !== csrfToken();
    if (now.account !== initial.account || wasUpgraded || hasOldToken) {
      return initial.method === "GET" && !isBusy() ? location.reload() : showBanner("outdated");
    }
    followRace(now.race);
    const news = document.getElementById("news");
    news?.toggleAttribute("hidden", !now.notices);
    news?.querySelector(".badge")?.replaceChildren(String(now.notices));
    if (initial.method === "GET" && document.querySelector("[data-live]")) {
      import("../shared/live-regions.js").then(({ refreshSoon }) => refreshSoon());
    }
  };

  let called = false;
  /** @param {Stamp["race"]} race */
  function followRace(race) {
    called ||= race !== null;
    if (called) import("../races/call.js").then(({ call }) => call(race, isBusy));
  }

  followRace(initial.race);
  document.addEventListener("check-stale", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("focus", check);
  addEventListener("online", check);
  addEventListener("pageshow", ({ persisted }) => (persisted || cameBack()) && check());
  // A script that is loaded late may be gone after an upgrade, or out of reach.
  addEventListener("unhandledrejection", (event) => {
    if (!MISSING_SCRIPT.test(event.reason)) return;
    event.preventDefault();
    showBanner("incomplete");
    check();
  });
}

/** Whether leaving the page would lose something that was typed, or an open question. */
function isBusy() {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll("form input:not([type=hidden])")
  );
  const typed = (/** @type {HTMLInputElement} */ field) =>
    field.type === "checkbox"
      ? field.checked !== field.defaultChecked
      : field.value !== field.defaultValue;
  return document.querySelector("dialog[open]") !== null || [...fields].some(typed);
}
