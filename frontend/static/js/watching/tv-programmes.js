/** TV shows a live game, the open table or a replay. Each runs until its signal aborts. */

import { find } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { connect } from "../shared/socket.js";
import { request } from "../shared/api.js";
import { OPEN_TABLE } from "../parties/party.js";
import { mountWall } from "../parties/wall/stage.js";
import { isOver } from "../play/states.js";
import { pause } from "../shared/time.js";
import { canReact } from "./reactions.js";

/** The viewer gets this long to see how a game ended. */
export const ENDING_MS = 4000;
const MOVE_MS = 900;

/** Counts the replays that this page has asked for. */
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
 * The table is awake for as long as this runs.
 *
 * @param {TvScreen} screen
 * @param {AbortSignal} signal
 * @param {(podiumMs: number) => void} onEnd is called once for each deal that ends
 */
export function runOpenTable(screen, signal, onEnd) {
  screen.showOpenTable(true);
  let ended = "";
  const wall = mountWall(find(".wall"), OPEN_TABLE, {
    onState({ id, status, ends_in_ms: podiumMs }) {
      if (status !== "finished" || ended === id) return;
      ended = id;
      onEnd(podiumMs ?? 0);
    },
  });
  signal.addEventListener("abort", wall.stop);
}

/**
 * The next of the recent good games. It is null if there is none, or no connection.
 *
 * @returns {Promise<Filler | null>}
 */
export function nextReplay() {
  return request(`tv/replay?turn=${turn++}`).catch(() => null);
}

/**
 * @param {TvScreen} screen
 * @param {Filler} replay
 * @param {AbortSignal} signal
 * @param {() => void} onEnd
 */
export async function runReplay(screen, replay, signal, onEnd) {
  screen.showCaption({
    programme: "replay",
    label: gettext("Replay"),
    who: nameOf(replay),
    note: gettext("No live game to show just now. This is a good one from the last few days."),
    url: `/games/${replay.game}/`,
    action: gettext("Open this game"),
  });
  for (const frame of replay.frames) {
    screen.showState({ ...frame, legal: [] });
    await pause(MOVE_MS);
    if (signal.aborted) return;
  }
  onEnd();
}
