/** All boards of a race, and its results once it is over. */

import { find, setText } from "../shared/dom.js";
import { announce, readRace, showConnection } from "./race.js";
import { drawTiles, newsOf } from "./tiles.js";

const { boot, follow, refresh, countDown } = readRace();
const root = find("#race");

follow((race, before) => {
  // The socket delays every board, but the page came with the viewer's own board up to date.
  const whole = race === boot || race.status === "finished";
  drawTiles(race.racers.filter(({ game }) => whole || game !== root.dataset.own));
  newsOf(race, before).forEach(announce);
  root.dataset.status = race.status;
  if (race.status !== before.status) {
    refresh().then(() => announce(document.querySelector(".result-verdict")?.textContent ?? ""));
  } else if (race.rematch !== before.rematch || race.void !== before.void) refresh();
}, showConnection);
countDown((left) => {
  const clock = document.getElementById("time-left");
  if (clock) setText(clock, left);
});
