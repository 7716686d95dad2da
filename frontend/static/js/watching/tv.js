/** Runs one programme after the other, as the lobby or the player's game asks. */

import { keepAwake } from "../shared/awake.js";
import { find } from "../shared/dom.js";
import { offerFullScreen } from "../shared/full-screen.js";
import { onLobby } from "./connection.js";
import { runFillers } from "./tv-fillers.js";
import { followPlayer } from "./tv-player.js";
import { aborted, runGame, runOffAir, runOpenTable } from "./tv-programmes.js";
import { runRace } from "./tv-race.js";
import { TvScreen } from "./tv-screen.js";

const screen = new TvScreen();
const { player = "" } = screen.root.dataset;
/** @type {Programme | null} */
let wanted = null;
/** @type {{programme: Programme, cut: AbortController, off: AbortController} | null} */
let current = null;
let paused = false;

/**
 * @param {Programme} programme
 * @param {Slot} slot
 */
function run({ type, id }, slot) {
  if (type === "game") return runGame(slot, id);
  if (type === "race") return runRace(slot, id);
  if (type === "off air") return runOffAir(slot, player, id);
  return type === "table" ? runOpenTable(slot) : runFillers(slot);
}

async function broadcast() {
  while (wanted && !paused && !current) {
    const [cut, off] = [new AbortController(), new AbortController()];
    current = { programme: wanted, cut, off };
    const slot = { screen, cut: cut.signal, off: off.signal };
    await Promise.race([run(wanted, slot), aborted(off.signal)]);
    cut.abort();
    off.abort();
    current = null;
  }
}

/** @param {Programme} programme */
function want(programme) {
  wanted = programme;
  const { type, id } = current?.programme ?? {};
  if (type !== programme.type || id !== programme.id) current?.cut.abort();
  broadcast();
}

if (player) followPlayer(player, want);
else onLobby("games", ({ programme }) => want(programme ?? { type: "fillers", id: null }));

find('[data-action="pause"]').addEventListener("click", () => {
  paused = !paused;
  current?.off.abort();
  screen.showPaused(paused);
  broadcast();
});

/** @type {ReturnType<typeof keepAwake> | undefined} */
let stayAwake;
offerFullScreen((isFull) => (stayAwake ??= keepAwake())(isFull));
