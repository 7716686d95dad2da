/** Chooses what TV shows, and pauses after each ending. */

import { gettext } from "../shared/i18n.js";
import { onLobby } from "./connection.js";
import { applyChosenDeck } from "../shared/preferences.js";
import { offerReactions } from "./reactions.js";
import { followPlayer } from "./tv-player.js";
import {
  ENDING_MS,
  nextReplay,
  runLive,
  runOpenTable,
  runReplay,
  waitFor,
} from "./tv-programmes.js";
import { TvScreen } from "./tv-screen.js";

/** Any other programme is the id of a live game. */
const [TABLE, REPLAY, OFF_AIR] = ["the open table", "a replay", "off air"];

const screen = new TvScreen();
const { player } = screen.root.dataset;
const onReaction = offerReactions((message) => current?.socket?.send(message) ?? false);
/** A live game, or the open table while people sit at it. Undefined until the lobby answers. */
let live = /** @type {string | null | undefined} */ (undefined);
/** It is shown once, as soon as nothing is live. */
let replay = /** @type {Filler | null} */ (null);
/** @type {{id: string, control: AbortController, socket?: LiveSocket} | null} */
let current = null;
let whyNone = /** @type {WhyNoGame} */ ("unlisted");
let endingTimer = 0;
let paused = false;

function switchProgramme() {
  const id = live ?? (player ? OFF_AIR : replay ? REPLAY : TABLE);
  if (paused || endingTimer || live === undefined || id === current?.id) return;
  current?.control.abort();
  current = { id, control: new AbortController() };
  const { signal } = current.control;
  if (id === TABLE) runOpenTable(screen, signal, endDeal);
  else if (live) current.socket = runLive(screen, id, signal, { onEnd: keepEnding, onReaction });
  else if (player) waitFor(screen, player, whyNone);
  else if (replay) runReplay(screen, replay, signal, endReplay);
}

/** @param {string | null} programme */
function want(programme) {
  live = programme;
  switchProgramme();
}

function keepEnding(ms = ENDING_MS) {
  endingTimer ||= setTimeout(() => {
    endingTimer = 0;
    switchProgramme();
  }, ms);
}

/** @param {number} podiumMs */
async function endDeal(podiumMs) {
  keepEnding(podiumMs);
  replay ??= await nextReplay();
  switchProgramme();
}

function endReplay() {
  replay = null;
  keepEnding();
}

applyChosenDeck();
if (player) {
  followPlayer(player, (game, why) => {
    if (why !== whyNone && current?.id === OFF_AIR) current = null;
    whyNone = why;
    want(game);
  });
} else onLobby("games", ({ tv, at_open_table: people }) => want(people ? TABLE : tv));

const pauseButtons = document.querySelectorAll('[data-action="pause"]');
for (const button of pauseButtons) button.addEventListener("click", togglePause);

function togglePause() {
  paused = !paused;
  for (const button of pauseButtons) {
    button.textContent = paused ? gettext("Go on") : gettext("Pause");
  }
  screen.root.classList.toggle("is-paused", paused);
  current?.control.abort();
  current = null;
  if (paused) screen.showLabel(gettext("Paused"));
  switchProgramme();
}
