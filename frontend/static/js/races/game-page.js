/** Adds the rivals, the warnings about deadlines and the results to a racer's game page. */

import { find, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { gamePage } from "../play/page.js";
import { isOver } from "../play/states.js";
import { readRace } from "./race.js";
import { showRaceResult } from "./result.js";
import { drawTiles, newsOf } from "./tiles.js";

const IDLE_LIMIT_MS = 60_000;
const WARNINGS = [20, 10, 5];

const { view } = gamePage();
const { boot, follow, until, countDown } = readRace();
const clock = find("#race-clock");
let endsAt = boot.ends_at;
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

follow((race, before) => {
  drawTiles(race.racers);
  const finished = race.status === "finished";
  clock.hidden = finished;
  find("#race-void").hidden = !race.void || race.racers.some(({ advisor }) => advisor);
  if (view.plays && finished) setText(find("#to-race"), gettext("Results"));
  if (race.ends_at !== endsAt) {
    const givenBack = until(race.ends_at) - until(endsAt);
    endsAt = race.ends_at;
    if (idleAt) warnBefore(idleAt + givenBack - Date.now());
    view.say(gettext("The server was down. The race has that time back."));
  }
  const verdict = finished ? showRaceResult(view, race) : "";
  if (race.status !== before.status) {
    // The card is not shown to someone who plays on for fun, or looks at the replay.
    if (isOver(view.state) && view.live) view.receive({ type: "announce", text: verdict });
    else view.say(verdict);
  } else if (race.rematch !== before.rematch) {
    view.say(
      race.rematch ? gettext("A rematch is on offer.") : gettext("The rematch was called off."),
    );
  } else if (!isOver(view.state)) {
    // Once the game is over, the status line says how it ended.
    for (const news of newsOf(race, before)) view.say(news);
  }
});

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
