import { find, isFramed, submit } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { getPreference } from "../shared/preferences.js";
import { request } from "../shared/api.js";
import { isOver } from "./states.js";

/** The spectator gets this long to see how the game ended. */
const FOLLOW_DELAY_MS = 2500;
/** The lobby lists a game for this long after a move. */
const LIVE_FOR_MS = 5 * 60_000;

/** Calls spectators back when a player returns to this tab and moves. @param {GameView} view */
export function addSpectatorCall(view) {
  let leftAt = Infinity;
  addEventListener("blur", () => (leftAt = view.state.version));
  view.on("state", ({ version }) => {
    if (version <= leftAt || !document.hasFocus()) return;
    leftAt = Infinity;
    // The server calls them whenever a player opens their game.
    fetch(location.href, { method: "HEAD" }).catch(() => {});
  });
}

/**
 * Tells the view when the game is not live any more: it has been left alone, or deleted.
 *
 * @param {GameView} view
 * @param {number} idleMs since its newest action
 */
export function addIdleCheck(view, idleMs) {
  let { version } = view.state;
  let timer = 0;

  /** @param {number} ms */
  function idleIn(ms) {
    clearTimeout(timer);
    view.setIdle(ms <= 0);
    if (ms > 0) timer = setTimeout(() => view.setIdle(true), ms);
  }

  idleIn(LIVE_FOR_MS - idleMs);
  view.on("state", (state) => {
    if (state.version !== version) idleIn(LIVE_FOR_MS);
    version = state.version;
  });
  view.on("connection", ({ status }) => status === "gone" && idleIn(0));
}

/**
 * Takes a spectator to the player's next game. Someone who opened a finished game only
 * gets a link. Someone in the replay follows once they are back at the newest move.
 *
 * @param {GameView} view
 */
export function addFollowing(view) {
  const { state } = view;
  // Nobody can click a link in a stream's overlay, so it always follows.
  let isWatching =
    !(state.result && (isOver(state) || view.idle)) || view.element.matches(".is-bare");
  let timer = 0;
  let newest = "";
  let address = "";

  function followSoon() {
    // A frame stays with the game that its site has chosen.
    if (!(address && isWatching && view.live) || isFramed()) {
      clearTimeout(timer);
      timer = 0;
    } else {
      timer ||= setTimeout(
        () => getPreference("follow") && location.assign(address),
        FOLLOW_DELAY_MS,
      );
    }
  }

  view.on("state", ({ version }) => (isWatching ||= version > state.version));
  view.on("show", followSoon);
  view.on("next", async ({ game }) => {
    newest = game;
    address = "";
    followSoon();
    const { cause: refusal } = await request(`games/${game}`).catch((error) => error);
    if (game !== newest || refusal?.code === "not_found") return;
    // This socket will also announce the game after the locked one.
    if (refusal?.code === "forbidden") {
      if (isWatching && !isFramed())
        view.say(gettext("The player is on the daily deal. You follow them after it."));
      return;
    }
    address = `/games/${encodeURIComponent(game)}/${isFramed() ? "" : location.search}`;
    find("#moved-on a").setAttribute("href", address);
    find("#moved-on").hidden = false;
    view.say(gettext("The player has gone on to another game."));
    followSoon();
  });
}

/**
 * A frame cannot send a form, so its "Play this deal" leads here, to `#play`. As for any form, the
 * server asks before it gives up another game. The game's own player just arrives at it.
 *
 * @param {GameView} view
 */
export function playIfAsked(view) {
  if (location.hash !== "#play" || isFramed()) return;
  history.replaceState(null, "", location.pathname + location.search);
  if (!view.plays && view.state.seed !== null) submit(find("#same-deal"), {});
}
