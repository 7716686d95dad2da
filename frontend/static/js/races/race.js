/** The race on this page: its newest state, the server's clock, and what the server draws of it. */

import { replace } from "../replace.js";
import { connect } from "../socket.js";
import { find } from "../table/dom.js";

const RETRY_MS = 2000;

/** The state that the page was made from. @type {Race} */
export const boot = JSON.parse(find("#race-boot").textContent ?? "");
export const raceUrl = `/races/${boot.id}/`;

/** The server's clock less this device's. A message is always late, so this is never too much. */
let offset = Date.parse(boot.now) - Date.now();
let renewals = Promise.resolve();

/**
 * Milliseconds from now until a time of the server's.
 *
 * @param {string | null} time
 */
export function until(time) {
  return Date.parse(time ?? "") - offset - Date.now();
}

/**
 * Calls `listener` with the page's state at once, and then with each that the server sends.
 *
 * @param {(race: Race, before: Race) => void} listener
 * @param {(status: SocketStatus) => void} [onStatus]
 */
export function follow(listener, onStatus) {
  let newest = boot;
  listener(boot, boot);
  connect(`/ws${raceUrl}`, {
    onStatus,
    onMessage({ type, race }) {
      if (type !== "race") return;
      offset = Date.parse(race.now) - Date.now();
      const before = newest;
      newest = race;
      listener(race, before);
    },
  });
}

/** Reads the elements with `data-renewed` again from the race's page, until that works. */
export function renew() {
  return (renewals = renewals.then(async () => {
    while (!(await readPage().catch(() => false))) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }));
}

async function readPage() {
  const response = await fetch(raceUrl, { cache: "no-store" });
  if (!response.ok) return response.status === 404;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const region of document.querySelectorAll("[data-renewed]")) {
    const fresh = page.getElementById(region.id);
    if (fresh && !fresh.isEqualNode(region)) replace(region, fresh);
  }
  return true;
}

/** For a page that is all about the race. @param {SocketStatus} status */
export function showConnection(status) {
  find("#race").dataset.connection = status;
  find("#race-offline").hidden = status !== "reconnecting";
}

/** Likewise: has a screen reader say it. @param {string} text */
export function announce(text) {
  find("#race-news").appendChild(document.createElement("p")).textContent = text;
}
