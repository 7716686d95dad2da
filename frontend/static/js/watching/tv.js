/** TV follows the game that the lobby names or a player is at, and lets each ending be seen. */

import { find } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { onLobby } from "./connection.js";
import { followDeck } from "../shared/preferences.js";
import { offerReactions } from "./reactions.js";
import { followPlayer } from "./tv-player.js";
import { LINGER_MS, runFillers, runLive, waitFor } from "./tv-programmes.js";
import { TvScreen } from "./tv-screen.js";

const screen = new TvScreen();
const { player } = screen.root.dataset;
const onReaction = offerReactions((message) => onAir?.socket?.send(message) ?? false);
/** The id of a live game, or null for fillers. Undefined until the lobby has spoken. */
let wanted = /** @type {string | null | undefined} */ (undefined);
/** @type {{id: string | null, control: AbortController, socket?: LiveSocket} | null} */
let onAir = null;
let whyNone = /** @type {WhyNoGame} */ ("unlisted");
let lingering = 0;
let paused = false;

function handOver() {
  if (paused || lingering || wanted === undefined || wanted === onAir?.id) return;
  onAir?.control.abort();
  onAir = { id: wanted, control: new AbortController() };
  const { signal } = onAir.control;
  if (wanted) onAir.socket = runLive(screen, wanted, signal, { onEnd: linger, onReaction });
  else if (player) waitFor(screen, player, whyNone);
  else runFillers(screen, signal);
}

/** @param {string | null} game */
function want(game) {
  wanted = game;
  handOver();
}

function linger() {
  lingering ||= setTimeout(() => {
    lingering = 0;
    handOver();
  }, LINGER_MS);
}

followDeck();
if (player) {
  followPlayer(player, (game, why) => {
    if (why !== whyNone && onAir?.id === null) onAir = null;
    whyNone = why;
    want(game);
  });
} else onLobby("games", ({ tv }) => want(tv));

find("#pause").addEventListener("click", () => {
  paused = !paused;
  find("#pause").textContent = paused ? gettext("Go on") : gettext("Pause");
  find("#tv").classList.toggle("is-paused", paused);
  onAir?.control.abort();
  onAir = null;
  if (paused) screen.showLabel(gettext("Paused"));
  handOver();
});
