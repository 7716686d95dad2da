/** What each page does so that relaxed games need no connection. */

import { showBanner } from "../shared/banners.js";
import { csrfToken, find } from "../shared/dom.js";
import { watch } from "../shared/storage.js";
import { adopt, currentOwner, forget, fromRecord, isUnsent, ownGames } from "./kept-games.js";
import { showNews } from "./news.js";
import { isLeaving, meet } from "./owner.js";
import { isStoredPage, sendGames, server, unsentGames } from "./sending.js";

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
  if (isStoredPage) watch("owner", () => (find("#stored-account").hidden = !currentOwner()));
  document.addEventListener("submit", takeOverForm);
  server.addEventListener("uploaded", () => document.dispatchEvent(new Event("check-stale")));
  addEventListener("online", () => server.isReachable || sendGames());
  if (isStoredPage || isLeaving() || unsentGames().length) sendGames();

  if (!stamp || (stamp.is_private && !stamp.owner)) return;
  // Register after loading, so that what is stored for later does not slow down this page.
  addEventListener("load", () => {
    // Without the worker, as in a private window, the browser shows its own offline page.
    navigator.serviceWorker
      ?.register(`/service-worker.js?language=${stamp.language}`)
      .catch(() => {});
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
  for (const game of ownGames()) {
    const isClosed = !records.some(({ id }) => id === game.id);
    if (isClosed && !isUnsent(game) && game.actions.length) forget(game);
  }
  for (const record of records) adopt(fromRecord(record, owner));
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

  function send() {
    // A stored page was made for nobody, so its forms have no token.
    if (isStoredPage) form.csrfmiddlewaretoken.value = csrfToken();
    passing = form;
    form.requestSubmit(submitter?.isConnected ? submitter : null);
    passing = null;
  }

  if (path === "/accounts/logout/") {
    event.preventDefault();
    import("./logging-out.js").then(({ logOut }) => logOut(send));
  } else if (path === "/games/" && fields.get("kind") === "relaxed" && mayStartHere()) {
    event.preventDefault();
    import("./starting.js").then(({ startRelaxed }) => startRelaxed(fields, send));
  } else if (!server.isReachable) {
    event.preventDefault();
    showBanner("offline");
  } else if (isStoredPage) {
    form.csrfmiddlewaretoken.value = csrfToken();
  }
}

function mayStartHere() {
  return isStoredPage || navigator.serviceWorker?.controller || unsentGames().length > 0;
}
