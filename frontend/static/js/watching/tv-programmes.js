/** TV shows a live game, a replay or the advisor. Each runs until its signal aborts. */

import { find } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { connect } from "../shared/socket.js";
import { request } from "../shared/api.js";
import { isOver } from "../play/states.js";
import { pause } from "../shared/time.js";
import { canReact } from "./reactions.js";

/** The viewer gets this long to see how a game ended. */
export const ENDING_MS = 4000;
const MOVE_MS = 900;
const RETRY_MS = 5000;

/** Counts the replays and advisor's games that this page has shown. */
let turn = 0;

/**
 * @param {{player: string | null, bot: boolean}} game
 * @param {PageOptions} [options]
 */
function nameOf({ player, bot }, options) {
  const name = player ?? options?.nameless_player ?? gettext("Guest");
  return bot ? format(gettext("{name} (bot)"), { name }) : name;
}

/** @param {GameState} state */
function oddsNote({ lives }) {
  return lives
    ? gettext(
        "The chance is that of a win in which no further card costs a life, without seeing the stock.",
      )
    : gettext("The chance is that of best play without seeing the stock.");
}

/**
 * @param {TvScreen} screen
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {{onEnd: () => void, onReaction: (message: {reaction: string}) => void}} listeners
 */
export function runLive(screen, id, signal, { onEnd, onReaction }) {
  screen.showOdds(null);
  const socket = connect(`/ws/games/${id}/`, (message) => {
    if (message.type === "connection" && message.status === "reconnecting") screen.showOffline();
    if (message.type === "connection" && message.status === "gone") {
      screen.showLabel(gettext("Ended"));
      screen.showRefusal({ code: "not_found", message: gettext("This game has been deleted.") });
      onEnd();
    }
    if (message.type === "watchers") screen.showWatchers(message.count);
    if (message.type === "odds") screen.showOdds(message.chance);
    if (message.type === "reaction") onReaction(message);
    if (message.type === "error") screen.showRefusal(message);
    if (message.type !== "state") return;
    const state = /** @type {GameState} */ (message.state);
    const options = screen.kindOptions[state.kind];
    const label = isOver(state) && state.result ? gettext("Ended") : gettext("Live");
    screen.showCaption({
      programme: "live",
      label: state.ahead ? gettext("Held back") : label,
      who: nameOf(state, options),
      what: screen.kindNames[state.kind],
      note: options.live_odds ? oddsNote(state) : "",
      url: `/games/${id}/`,
      action: gettext("Open this game"),
    });
    screen.showState(state);
    find("#reactions").hidden = !canReact(state, options);
    if (isOver(state)) onEnd();
  });
  signal.addEventListener("abort", () => {
    socket.close();
    screen.showWatchers(0);
  });
  return socket;
}

/**
 * Says why a player has no game to show. The last board stays on the screen.
 *
 * @param {TvScreen} screen
 * @param {string} name
 * @param {WhyNoGame} why
 */
export function waitFor(screen, name, why) {
  const profile = { url: `/players/${encodeURIComponent(name)}/`, action: gettext("Profile") };
  const caption = {
    locked: {
      label: gettext("Locked"),
      note: gettext("Playing the daily deal. You can watch once you have finished it yourself."),
      url: "/daily/",
      action: gettext("Daily deal"),
    },
    unlisted: {
      label: gettext("Off air"),
      note: gettext("No game to show. Relaxed games, challenges and tournaments are never on TV."),
      ...profile,
    },
    gone: { label: gettext("Off air"), note: gettext("No player has that name."), ...profile },
  }[why];
  screen.showCaption({ programme: "waiting", who: name, ...caption });
}

/**
 * @param {TvScreen} screen
 * @param {AbortSignal} signal
 */
export async function runFillers(screen, signal) {
  while (!signal.aborted) {
    /** @type {Filler | null} */
    const filler = await request(`tv/filler?turn=${turn}`).catch(() => null);
    if (signal.aborted) return;
    if (!filler) {
      screen.showOffline();
      await pause(RETRY_MS);
      continue;
    }
    screen.showCaption(captionOf(filler));
    for (const frame of filler.frames) {
      screen.showState({ ...frame, legal: [] });
      await pause(MOVE_MS);
      if (signal.aborted) return;
    }
    turn++;
    await pause(ENDING_MS);
  }
}

/**
 * @param {Filler} filler
 * @returns {Caption}
 */
function captionOf(filler) {
  if (filler.game) {
    return {
      programme: "replay",
      label: gettext("Replay"),
      who: nameOf(filler),
      note: gettext("No live game to show just now. This is a good one from the last few days."),
      url: `/games/${filler.game}/`,
      action: gettext("Open this game"),
    };
  }
  return {
    programme: "advisor",
    label: gettext("Bot"),
    who: gettext("The advisor"),
    note: gettext("No live game to show just now, so the computer plays. It cannot see the stock."),
    url: `/deals/${filler.seed}/`,
    action: gettext("Play this deal"),
  };
}
