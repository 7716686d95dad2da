/** TV shows the game that the lobby picks, or one player's, and pauses after each ending. */

import { find } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { onLobby } from "./connection.js";
import { applyChosenDeck } from "../shared/preferences.js";
import { offerReactions } from "./reactions.js";
import { followPlayer } from "./tv-player.js";
import { ENDING_MS, runFillers, runLive, waitFor } from "./tv-programmes.js";
import { TvScreen } from "./tv-screen.js";

const screen = new TvScreen();
const { player } = screen.root.dataset;
const onReaction = offerReactions((message) => current?.socket?.send(message) ?? false);
/** The id of a live game, or null if there is none. Undefined until the lobby answers. */
let wanted = /** @type {string | null | undefined} */ (undefined);
/** @type {{id: string | null, control: AbortController, socket?: LiveSocket} | null} */
let current = null;
let whyNone = /** @type {WhyNoGame} */ ("unlisted");
let endingTimer = 0;
let paused = false;

function switchProgramme() {
  if (paused || endingTimer || wanted === undefined || wanted === current?.id) return;
  current?.control.abort();
  current = { id: wanted, control: new AbortController() };
  const { signal } = current.control;
  if (wanted) current.socket = runLive(screen, wanted, signal, { onEnd: keepEnding, onReaction });
  else if (player) waitFor(screen, player, whyNone);
  else runFillers(screen, signal);
}

/** @param {string | null} game */
function want(game) {
  wanted = game;
  switchProgramme();
}

function keepEnding() {
  endingTimer ||= setTimeout(() => {
    endingTimer = 0;
    switchProgramme();
  }, ENDING_MS);
}

applyChosenDeck();
if (player) {
  followPlayer(player, (game, why) => {
    if (why !== whyNone && current?.id === null) current = null;
    whyNone = why;
    want(game);
  });
} else onLobby("games", ({ tv }) => want(tv));

find("#pause").addEventListener("click", () => {
  paused = !paused;
  find("#pause").textContent = paused ? gettext("Go on") : gettext("Pause");
  find("#tv").classList.toggle("is-paused", paused);
  current?.control.abort();
  current = null;
  if (paused) screen.showLabel(gettext("Paused"));
  switchProgramme();
});
