/** Adds the rivals, the warnings about deadlines and the results to a racer's game page. */

import { find, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { gamePage } from "../play/page.js";
import { isOver } from "../play/states.js";
import { readRace } from "./race.js";
import { drawTiles, newsOf } from "./tiles.js";

const IDLE_LIMIT_MS = 60_000;
const WARNINGS = [20, 10, 5];
/** The player gets this long to see how their own game ended. */
const RESULTS_DELAY_MS = 1500;

const { view } = gamePage();
const { boot, follow, refresh, until, countDown } = readRace();
/** @type {HTMLDialogElement} */
const dialog = find("#race-over");
const links = [...document.querySelectorAll("[data-to-race]")];
const clock = find("#race-clock");
let endsAt = boot.ends_at;
let finished = false;
let version = view.state.version;
/** @type {number[]} */
let warnings = [];

let idleAt = 0;
let connected = true;

/** @param {number} idleMs until the game is resigned if no move is made */
function warnBefore(idleMs) {
  warnings.forEach(clearTimeout);
  idleAt = Date.now() + idleMs;
  const left = Math.min(idleMs, until(endsAt));
  const text =
    left < idleMs
      ? gettext("The race ends in {seconds} seconds.")
      : gettext("Move within {seconds} seconds, or you are out.");
  warnings = WARNINGS.filter((seconds) => left > seconds * 1000).map((seconds) =>
    setTimeout(
      () => view.state.result || !connected || view.say(format(text, { seconds }), "wrong"),
      left - seconds * 1000,
    ),
  );
}

async function showResults() {
  await refresh();
  if (!dialog.open) dialog.showModal();
}

function interruptIfIdle() {
  if (view.live && !document.querySelector("dialog[open]")) showResults();
}

follow((race, before) => {
  drawTiles(race.racers);
  finished = race.status === "finished";
  clock.hidden = finished;
  find("#race-void").hidden = !race.void || race.racers.some(({ advisor }) => advisor);
  for (const link of links) {
    setText(find("span", link), finished ? gettext("Results") : gettext("All boards"));
  }
  if (race.ends_at !== endsAt) {
    const givenBack = until(race.ends_at) - until(endsAt);
    endsAt = race.ends_at;
    if (idleAt) warnBefore(idleAt + givenBack - Date.now());
    view.say(gettext("The server was down. The race has that time back."));
  }
  const place = race.racers.find(({ game }) => game === view.state.id)?.place;
  find("#race-goes-on").hidden = finished;
  if (place) {
    const word = format(gettext("Place {place} of {racers}"), {
      place,
      racers: race.racers.length,
    });
    view.receive({ type: "ending", word, tone: place === 1 ? "won" : "past" });
  }
  if (race.status !== before.status) {
    setTimeout(interruptIfIdle, RESULTS_DELAY_MS);
  } else if (race.rematch !== before.rematch) {
    view.say(
      race.rematch ? gettext("A rematch is on offer.") : gettext("The rematch was called off."),
    );
    refresh();
  } else if (!isOver(view.state)) {
    // Once the game is over, the status line says how it ended.
    for (const news of newsOf(race, before)) view.say(news);
  }
});

for (const link of links) {
  link.addEventListener("click", (event) => {
    if (!finished) return;
    event.preventDefault();
    showResults();
  });
}
view.on("connection", ({ status }) => (connected = status !== "reconnecting"));
countDown((left) => setText(find("b", clock), left));

if (view.plays && !view.state.result) {
  warnBefore(Number(find("#rivals").dataset.timeToMove));
  view.on("state", (state) => {
    const moved = state.last?.type === "place" || state.last?.type === "remove";
    if (moved && state.version > version) warnBefore(IDLE_LIMIT_MS);
    version = state.version;
  });
}
