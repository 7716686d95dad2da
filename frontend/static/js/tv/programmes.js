/** What can be on: a live game, or replays and the advisor. Each runs until its signal aborts. */

import { format, gettext } from "../i18n.js";
import { showReaction } from "../reactions.js";
import { connect } from "../socket.js";
import { find } from "../table/dom.js";
import { showCaption, showOdds, showState, showStatus, showWatchers } from "./screen.js";

/** Long enough to take in how a game ended. */
export const LINGER_MS = 4000;
const MOVE_MS = 900;
const RETRY_MS = 5000;

/** @type {Record<string, string>} */
const kindNames = JSON.parse(find("#kind-names").textContent ?? "");
/** How many fillers this page has shown. */
let turn = 0;

/** @param {{player: string | null, bot: boolean}} game */
function nameOf({ player, bot }) {
  const name = player ?? gettext("Guest");
  return bot ? format(gettext("{name} (bot)"), { name }) : name;
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {() => void} onEnd
 */
export function runLive(id, signal, onEnd) {
  showOdds(null);
  const socket = connect(`/ws/games/${id}/`, {
    onMessage(message) {
      if (message.type === "watchers") showWatchers(message.count);
      if (message.type === "odds") showOdds(message.chance);
      if (message.type === "reaction") showReaction(message);
      if (message.type === "error") showStatus("", message.message, "wrong");
      if (message.type !== "state") return;
      const state = /** @type {GameState} */ (message.state);
      showCaption({
        programme: "live",
        label: gettext("Live"),
        who: nameOf(state),
        what: kindNames[state.kind],
        url: `/games/${id}/`,
        action: gettext("Open this game"),
      });
      showState(state);
      find("#reactions").hidden = state.race !== null;
      if (state.phase === "won" || state.phase === "lost") onEnd();
    },
    onStatus(status) {
      if (status === "reconnecting") showStatus(gettext("Reconnecting…"), "", "offline");
    },
  });
  signal.addEventListener("abort", () => {
    socket.close();
    showWatchers(0);
  });
  return socket;
}

/** @param {AbortSignal} signal */
export async function runFillers(signal) {
  while (!signal.aborted) {
    const filler = await fetchFiller();
    if (signal.aborted) return;
    if (!filler) {
      showStatus(gettext("Reconnecting…"), "", "offline");
      await pause(RETRY_MS);
      continue;
    }
    showCaption(captionOf(filler));
    for (const frame of filler.frames) {
      showState(frame);
      await pause(MOVE_MS);
      if (signal.aborted) return;
    }
    turn++;
    await pause(LINGER_MS);
  }
}

/** @returns {Promise<Filler | null>} */
function fetchFiller() {
  return fetch(`/api/v1/tv/filler?turn=${turn}`)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}

/**
 * @param {Filler} filler
 * @returns {Parameters<typeof showCaption>[0]}
 */
function captionOf(filler) {
  if (filler.game) {
    return {
      programme: "replay",
      label: gettext("Replay"),
      who: nameOf(filler),
      what: "",
      note: gettext("No live game to show just now. This is a good one from the last few days."),
      url: `/games/${filler.game}/`,
      action: gettext("Open this game"),
    };
  }
  return {
    programme: "advisor",
    label: gettext("Bot"),
    who: gettext("The advisor"),
    what: "",
    note: gettext("No live game to show just now, so the computer plays. It cannot see the stock."),
    url: `/deals/${filler.seed}/`,
    action: gettext("Play this deal"),
  };
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
