/** Follows the race of this page: its newest state, and the server's clock. */

import { append, find, readJson } from "../shared/dom.js";
import { refreshRegions } from "../shared/live-regions.js";
import { connect } from "../shared/socket.js";
import { duration, pause } from "../shared/time.js";

const RETRY_MS = 2000;

/** Reads the race that the page was made from. Nothing is asked of the server until `follow`. */
export function readRace() {
  /** @type {Race} */
  const boot = readJson("#race-boot");
  const url = `/races/${boot.id}/`;
  /** The server's clock minus this device's. Messages arrive late, so it is never too high. */
  let offset = Date.parse(boot.now) - Date.now();
  let newest = boot;
  let refreshes = Promise.resolve();

  /** Milliseconds from now until a time of the server's. @param {string | null} time */
  function until(time) {
    return Date.parse(time ?? "") - offset - Date.now();
  }

  /**
   * Calls `listener` with the page's state at once, and then with each that the server sends.
   *
   * @param {(race: Race, before: Race) => void} listener
   * @param {(status: SocketStatus) => void} [onStatus]
   */
  function follow(listener, onStatus) {
    listener(boot, boot);
    connect(`/ws${url}`, ({ type, race, status }) => {
      if (type === "connection") onStatus?.(status);
      if (type !== "race") return;
      offset = Date.parse(race.now) - Date.now();
      const before = newest;
      newest = race;
      listener(race, before);
    });
  }

  /** Reads the elements with `data-refreshed` again from the race's page, until that works. */
  function refresh() {
    return (refreshes = refreshes.then(async () => {
      while (!(await readPage().catch(() => false))) await pause(RETRY_MS);
    }));
  }

  async function readPage() {
    const response = await fetch(url + location.search, { cache: "no-store" });
    if (!response.ok) return response.status === 404;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    refreshRegions("[data-refreshed]", page);
    return true;
  }

  /**
   * Calls `show` each second with the time that the race has left.
   *
   * @param {(text: string) => void} show
   */
  function countDown(show) {
    const left = Math.max(0, until(newest.ends_at));
    show(duration(Math.ceil(left / 1000)));
    setTimeout(countDown, left % 1000 || 1000, show);
  }

  return { boot, url, until, follow, refresh, countDown };
}

/** Shows the connection's status on the race's own page. @param {SocketStatus} status */
export function showConnection(status) {
  find("#race").dataset.connection = status;
  find("#race-offline").hidden = status !== "reconnecting";
}

/** Has a screen reader say a text on the race's own page. @param {string} text */
export function announce(text) {
  append(find("#race-news"), "p", { textContent: text });
}
