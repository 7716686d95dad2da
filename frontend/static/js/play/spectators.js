import { find } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { getPreference } from "../shared/preferences.js";
import { request } from "../shared/api.js";
import { isOver } from "./states.js";

/** Long enough to take in how this game ended. */
const LINGER_MS = 2500;
/** As long as the lobby keeps a game without a move. */
const LIVE_FOR_MS = 5 * 60_000;

/** A player's first move after a time in another tab calls the spectators back. @param {GameView} view */
export function addCalling(view) {
  let leftAt = Infinity;
  addEventListener("blur", () => (leftAt = view.state.version));
  view.on("state", ({ version }) => {
    if (version <= leftAt || !document.hasFocus()) return;
    leftAt = Infinity;
    // Opening one's game is what calls them.
    fetch(location.href, { method: "HEAD" }).catch(() => {});
  });
}

/**
 * Tells the view when the game is not live any more: it has been left alone, or deleted.
 *
 * @param {GameView} view
 * @param {number} idleMs since its newest action
 */
export function addIdling(view, idleMs) {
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
 * Takes a spectator along into the player's next game. Whoever came for a finished game is only
 * given the link, and whoever has stepped back follows once they return to the newest move.
 *
 * @param {GameView} view
 */
export function addFollowing(view) {
  const { state } = view;
  // An overlay for a stream has no link to press.
  let isWatching =
    !(state.result && (isOver(state) || view.idle)) || view.element.matches(".is-bare");
  let timer = 0;
  let newest = "";
  let address = "";

  function followSoon() {
    if (!(address && isWatching && view.live)) {
      clearTimeout(timer);
      timer = 0;
    } else {
      timer ||= setTimeout(() => getPreference("follow") && location.assign(address), LINGER_MS);
    }
  }

  view.on("state", ({ version }) => (isWatching ||= version > state.version));
  view.on("show", followSoon);
  view.on("next", async ({ game }) => {
    newest = game;
    address = "";
    followSoon();
    const refusal = await request(`games/${game}`).then(
      () => null,
      (error) => error.cause,
    );
    if (game !== newest || refusal?.code === "not_found") return;
    // Staying here keeps the spectator in line for the game after that one.
    if (refusal?.code === "forbidden") {
      if (isWatching)
        view.say(gettext("The player is on the daily deal. You follow them after it."));
      return;
    }
    address = `/games/${encodeURIComponent(game)}/${location.search}`;
    for (const link of [find("#next-game"), find("#moved-on a")])
      link.setAttribute("href", address);
    find("#next-game").hidden = find("#moved-on").hidden = false;
    view.say(gettext("The player has gone on to another game."));
    followSoon();
  });
}
