/** TV follows the game that the lobby names, and lets each ending be seen before it moves on. */

import { gettext } from "../i18n.js";
import { onLobby } from "../lobby/connection.js";
import { offerReactions } from "../reactions.js";
import { find } from "../table/dom.js";
import { LINGER_MS, runFillers, runLive } from "./programmes.js";

/** The id of a live game, or null for fillers. Undefined until the lobby has spoken. */
let wanted = /** @type {string | null | undefined} */ (undefined);
/** @type {{id: string | null, control: AbortController, socket?: LiveSocket} | null} */
let onAir = null;
let lingering = 0;
let paused = false;

function handOver() {
  if (paused || lingering || wanted === undefined || wanted === onAir?.id) return;
  onAir?.control.abort();
  onAir = { id: wanted, control: new AbortController() };
  if (wanted) onAir.socket = runLive(wanted, onAir.control.signal, linger);
  else runFillers(onAir.control.signal);
}

function linger() {
  lingering ||= setTimeout(() => {
    lingering = 0;
    handOver();
  }, LINGER_MS);
}

onLobby("games", ({ tv }) => {
  wanted = tv;
  handOver();
});

offerReactions((message) => onAir?.socket?.send(message) ?? false);

find("#pause").addEventListener("click", () => {
  paused = !paused;
  find("#pause").textContent = paused ? gettext("Go on") : gettext("Pause");
  find("#tv").classList.toggle("is-paused", paused);
  onAir?.control.abort();
  onAir = null;
  handOver();
});
