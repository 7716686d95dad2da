/** Calls a racer to their race, from whichever page they are on. */

import { showBanner } from "../shared/banners.js";
import { find } from "../shared/dom.js";
import { connect } from "../shared/socket.js";

const TITLE_PREFIX = "(!) ";
/** @type {{id: string, status: string, socket: LiveSocket} | null} */
let followed = null;

/**
 * @param {{id: string, status: string} | null} race as the page's stamp has it
 * @param {() => boolean} isBusy whether leaving the page would lose something
 */
export function call(race, isBusy) {
  const here = JSON.parse(document.getElementById("race-boot")?.textContent ?? "{}").id;
  if (race && race.id === here) return;
  const waited = followed?.id === race?.id && followed?.status === "waiting";
  follow(race);
  const started = race !== null && race.status !== "waiting";
  showBanner("race", started);
  // The title shows this to someone who is in another tab.
  document.title = (started ? TITLE_PREFIX : "") + document.title.replace(TITLE_PREFIX, "");
  if (!started) return;
  const url = `/races/${race.id}/`;
  find("#banner-race a").setAttribute("href", url);
  // Do not take someone away from another game, or from typing.
  const plays = document.querySelector(".is-playable") !== null;
  if (waited && !document.hidden && !plays && !isBusy()) location.assign(url);
}

/** @param {{id: string, status: string} | null} race */
function follow(race) {
  if (race && followed?.id === race.id) return void (followed.status = race.status);
  followed?.socket.close();
  followed = race && { ...race, socket: connect(`/ws/races/${race.id}/`, receive) };
}

/** @param {{type: string, race: Race}} message */
function receive({ type, race }) {
  if (type === "race" && race.status !== followed?.status)
    document.dispatchEvent(new Event("check-stale"));
}
