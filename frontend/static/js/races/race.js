/** The race on this page: its newest state, the server's clock, and what the server draws of it. */

import { append, find, readJson } from "../shared/dom.js";
import { renewRegions } from "../shared/live-regions.js";
import { connect } from "../shared/socket.js";
import { duration, pause } from "../shared/time.js";

const RETRY_MS = 2000;

/** Reads the race that the page was made from. Nothing is asked of the server until `follow`. */
export function readRace() {
  /** @type {Race} */
  const boot = readJson("#race-boot");
  const url = `/races/${boot.id}/`;
  /** The server's clock less this device's. A message is always late, so it is never too much. */
  let offset = Date.parse(boot.now) - Date.now();
  let newest = boot;
  let renewals = Promise.resolve();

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

  /** Reads the elements with `data-renewed` again from the race's page, until that works. */
  function renew() {
    return (renewals = renewals.then(async () => {
      while (!(await readPage().catch(() => false))) await pause(RETRY_MS);
    }));
  }

  async function readPage() {
    const response = await fetch(url, { cache: "no-store" });
    if (!response.ok) return response.status === 404;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    renewRegions("[data-renewed]", page);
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

  return { boot, url, until, follow, renew, countDown };
}

/** For a page that is all about the race. @param {SocketStatus} status */
export function showConnection(status) {
  find("#race").dataset.connection = status;
  find("#race-offline").hidden = status !== "reconnecting";
}

/** Likewise: has a screen reader say it. @param {string} text */
export function announce(text) {
  append(find("#race-news"), "p", { textContent: text });
}
