/** What each page does so that relaxed games need no connection. */

import { showBanner } from "../shared/banners.js";
import { ensureCsrfCookie, find } from "../shared/dom.js";
import { read, watch } from "../shared/storage.js";
import { pause } from "../shared/time.js";
import { adopt, currentOwner, forgetClosed } from "./kept-games.js";
import { logOut } from "./logging-out.js";
import { showNews } from "./news.js";
import { isLeaving, meet } from "./owner.js";
import { isStoredPage, reachServer, sendGames, server, unsentGames } from "./sending.js";

/**
 * @param {import("../site/stale-page.js").Stamp | null} stamp
 * @param {boolean} isFresh false if Back has brought the page, and so its stamp may be old
 */
export function prepareForOffline(stamp, isFresh) {
  if (!stamp && !isStoredPage) return;
  if (stamp && isFresh) {
    meet(stamp);
    if (!isLeaving()) keepOpenGames(stamp.owner);
  }
  showNews();
  if (isStoredPage) watch("owner", showAccountMenu);
  else if (stamp?.owner) hideAfterLogout(stamp.owner, isFresh);
  server.addEventListener("change", () => showBanner("offline", false));
  document.addEventListener("submit", takeOverForm);
  document.addEventListener("formdata", (event) => {
    const fields = /** @type {FormDataEvent} */ (event).formData;
    // The switch for an audience stays as it was in the last relaxed game.
    if (fields.get("kind") === "relaxed") fields.set("audience", String(read("audience") ?? false));
  });
  server.addEventListener("uploaded", () => document.dispatchEvent(new Event("check-stale")));
  addEventListener("online", () => server.isReachable || sendGames());
  if (isStoredPage || isLeaving() || unsentGames().length) sendGames();

  if (!stamp || (stamp.private && !stamp.owner)) return;
  // Register after loading, so that what is stored for later does not slow down this page.
  addEventListener("load", () => {
    // Without the worker, as in a private window, the browser shows its own offline page.
    navigator.serviceWorker
      ?.register(`/service-worker.js?language=${stamp.language}`)
      .catch(() => {});
  });
}

function showAccountMenu() {
  find("#stored-login").hidden = currentOwner() !== null;
  find("#stored-logout").hidden = currentOwner() === null;
}

/**
 * Back can bring an account's page from the browser's cache, and the server may not be there to ask.
 *
 * @param {string} owner
 * @param {boolean} isFresh
 */
function hideAfterLogout(owner, isFresh) {
  addEventListener("pageshow", ({ persisted }) => {
    if (owner === currentOwner() || (isFresh && !persisted)) return;
    document.body.hidden = true;
    location.reload();
  });
}

/**
 * The home page brings all of the player's open relaxed games, also those from other devices.
 *
 * @param {string | null} owner
 */
function keepOpenGames(owner) {
  const json = document.getElementById("open-games")?.textContent;
  if (!json) return;
  /** @type {GameRecord[]} */
  const records = JSON.parse(json);
  forgetClosed(records.map(({ id }) => id));
  for (const record of records) adopt(record, owner);
}

/** The form that is being sent after all. @type {HTMLFormElement | null} */
let passing = null;

/** @param {SubmitEvent} event */
function takeOverForm(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form === passing || form.getAttribute("method") !== "post" || event.defaultPrevented) return;
  const { submitter } = event;
  const [path, fields] = [form.getAttribute("action"), new FormData(form)];
  if (submitter instanceof HTMLButtonElement) fields.append(submitter.name, submitter.value);

  ensureCsrfCookie();

  async function send() {
    // A form cannot be sent while its "submit" event is still under way.
    await pause(0);
    passing = form;
    form.requestSubmit(submitter?.isConnected ? submitter : null);
    passing = null;
  }

  const startsRelaxed = path === "/games/" && fields.get("kind") === "relaxed";
  if (path === "/accounts/logout/") {
    logOut(send);
  } else if (startsRelaxed && navigator.serviceWorker?.controller) {
    import("./starting.js").then(({ startRelaxed }) => startRelaxed(fields, send));
  } else if (!server.isReachable) {
    showBanner("offline");
  } else if (startsRelaxed && unsentGames().length) {
    reachServer().then((isOnline) => (isOnline ? send() : showBanner("offline")));
  } else {
    return;
  }
  event.preventDefault();
}
