/** The waiting room and its countdown. At zero, the same address leads to the race. */

import { find, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { announce, readRace, showConnection } from "./race.js";

const { url, follow, refresh, until } = readRace();
const title = document.title;
let timer = 0;
let leaving = false;

function openRace() {
  if (!leaving) location.replace(url);
  leaving = true;
}

/** @param {Race} race */
function count(race) {
  clearTimeout(timer);
  const left = race.status === "countdown" ? until(race.starts_at) : Infinity;
  if (left <= 0) return openRace();
  const seconds = left === Infinity ? "" : String(Math.ceil(left / 1000));
  if (seconds && seconds !== find("#count").textContent) announce(seconds);
  setText(find("#count"), seconds);
  // The title shows this to someone who waits in another tab.
  document.title = `(${seconds ? `${seconds}…` : race.racers.length}) ${title}`;
  if (seconds) timer = setTimeout(count, left % 1000 || 1000, race);
}

/** @param {Race} race */
function names({ racers }) {
  return racers.flatMap(({ player }) => player ?? []);
}

/**
 * @param {Race} race
 * @param {Race} before
 */
function show(race, before) {
  if (race.status === "running" || race.status === "finished") return openRace();
  find("#race").dataset.status = race.status;
  const [now, then] = [names(race), names(before)];
  for (const name of now.filter((name) => !then.includes(name))) {
    announce(format(gettext("{name} has joined."), { name }));
  }
  for (const name of then.filter((name) => !now.includes(name))) {
    announce(format(gettext("{name} has left."), { name }));
  }
  if (race.status !== before.status || String(now) !== String(then)) refresh();
  count(race);
}

/** Shows that the race is deleted: its last racer has left, or nobody started it. */
function showCalledOff() {
  if (leaving) return;
  clearTimeout(timer);
  document.title = title;
  setText(find("#count"), "");
  find("#race-call").hidden = find("#race-details").hidden = true;
  find("#race-gone").hidden = false;
  announce(find("#race-gone h1").textContent ?? "");
}

follow(show, (status) => {
  showConnection(status);
  if (status === "gone") showCalledOff();
});

// The socket also reports what a form did, and must not navigate before the form does.
addEventListener("submit", () => (leaving = true));
addEventListener("pageshow", () => (leaving = false));
