/** TV follows the game that the lobby names, and lets each ending be seen before it moves on. */

import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { onLobby } from "../lobby/connection.js";
import { followDeck } from "../preferences.js";
import { offerReactions } from "../reactions.js";
import { LINGER_MS, runFillers, runLive } from "./programmes.js";
import { TvScreen } from "./screen.js";

const screen = new TvScreen();
const onReaction = offerReactions((message) => onAir?.socket?.send(message) ?? false);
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
  const { signal } = onAir.control;
  if (wanted) onAir.socket = runLive(screen, wanted, signal, { onEnd: linger, onReaction });
  else runFillers(screen, signal);
}

function linger() {
  lingering ||= setTimeout(() => {
    lingering = 0;
    handOver();
  }, LINGER_MS);
}

followDeck();
onLobby("games", ({ tv }) => {
  wanted = tv;
  handOver();
});

find("#pause").addEventListener("click", () => {
  paused = !paused;
  find("#pause").textContent = paused ? gettext("Go on") : gettext("Pause");
  find("#tv").classList.toggle("is-paused", paused);
  onAir?.control.abort();
  onAir = null;
  handOver();
});
