/** A live game, the open table, or why a player has no game. Each runs until it is cut. */

import { find } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { connect } from "../shared/socket.js";
import { OPEN_TABLE } from "../parties/party.js";
import { mountWall } from "../parties/wall/stage.js";
import { isOver } from "../play/states.js";
import { pause } from "../shared/time.js";
import { canReact } from "./reactions.js";

/** The viewer gets this long to see how a game ended. */
export const ENDING_MS = 4000;

/** @param {AbortSignal} signal */
export function aborted(signal) {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(null);
    else signal.addEventListener("abort", resolve, { once: true });
  });
}

/**
 * @param {{player: string | null, bot: boolean}} game
 * @param {PageOptions} [options]
 */
export function nameOf({ player, bot }, options) {
  const name = player ?? options?.nameless_player ?? gettext("Guest");
  return bot ? format(gettext("{name} (bot)"), { name }) : name;
}

/** @param {GameState} state */
function oddsNote({ lives }) {
  return lives
    ? gettext("“Chance” is how often the best play wins from here without losing a life.")
    : gettext("“Chance” is how often the best play wins from here.");
}

/**
 * @param {Slot} slot
 * @param {string} id
 */
export async function runGame({ screen, cut, off }, id) {
  /** @type {Promise<unknown> | null} */
  let ending = null;

  /** @param {GameState} state */
  function show(state) {
    const options = screen.kindOptions[state.kind];
    const hasEnded = isOver(state) && state.result !== null;
    const hasOdds = Boolean(options.live_odds) && state.rules !== "easy";
    const label = hasEnded ? gettext("Ended") : gettext("Live");
    screen.showCaption({
      programme: "live",
      label: state.ahead ? gettext("Held back") : label,
      who: nameOf(state, options),
      player: state.player,
      what: screen.kindNames[state.kind],
      note: hasOdds ? oddsNote(state) : "",
      url: `/games/${id}/`,
      action: gettext("Open this game"),
    });
    screen.showState(state);
    screen.showLive(state, { hasOdds, mayReact: canReact(state, options) });
    ending = hasEnded ? (ending ?? pause(ENDING_MS)) : null;
  }

  screen.showOdds(null);
  const socket = connect(`/ws/games/${id}/`, (message) => {
    if (message.type === "connection" && message.status === "reconnecting") screen.showOffline();
    if (message.type === "connection" && message.status === "gone") {
      screen.showLabel(gettext("Ended"));
      screen.showRefusal({ code: "not_found", message: gettext("This game has been deleted.") });
      ending = pause(ENDING_MS);
    }
    if (message.type === "watchers") screen.showWatchers(message.count);
    if (message.type === "odds") screen.showOdds(message.chance);
    if (message.type === "reaction") screen.showReaction(message);
    if (message.type === "commentary") screen.commentary.hear(message.remarks);
    if (message.type === "guesses") screen.guessing.reveal(message);
    if (message.type === "error") screen.showRefusal(message);
    if (message.type === "state") show(message.state);
  });
  screen.socket = socket;
  off.addEventListener("abort", () => {
    socket.close();
    screen.endLive();
  });
  await aborted(cut);
  await ending;
}

/**
 * The last board stays on the screen.
 *
 * @param {Slot} slot
 * @param {string} name
 * @param {WhyNoGame} why
 */
export async function runOffAir({ screen, cut }, name, why) {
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
      note: gettext(
        "No game to show. Challenges and tournaments are never on TV, and relaxed games only if their player invites an audience.",
      ),
      ...profile,
    },
    gone: { label: gettext("Off air"), note: gettext("No player has that name."), ...profile },
  }[why];
  screen.showCaption({ programme: "waiting", who: name, player: name, ...caption });
  await aborted(cut);
}

/**
 * The table is awake for as long as this runs. A podium is shown to its end.
 *
 * @param {Slot} slot
 * @param {{oneDeal?: boolean}} [options] whether to stop after a deal, without being cut
 */
export async function runOpenTable({ screen, cut, off }, { oneDeal = false } = {}) {
  const dealt = new AbortController();
  let ended = "";
  /** @type {Promise<unknown> | null} */
  let podium = null;
  screen.showView("table");
  const wall = mountWall(find(".wall"), OPEN_TABLE, {
    onState({ id, status, ends_in_ms: podiumMs }) {
      if (status !== "finished" || ended === id) return;
      ended = id;
      podium = pause(podiumMs ?? 0);
      if (oneDeal) dealt.abort();
    },
  });
  off.addEventListener("abort", wall.stop);
  await Promise.race([aborted(cut), aborted(dealt.signal)]);
  // The bots' podium is not worth keeping a live game waiting.
  await (oneDeal ? Promise.race([podium, aborted(cut)]) : podium);
}
