import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { getPreference } from "../preferences.js";
import { offerReactions } from "../reactions.js";
import { request } from "./api.js";

/** Long enough to take in how this game ended. */
const LINGER_MS = 2500;

/**
 * Reactions at this game. The server refuses them while they could be signals.
 *
 * @param {Table} table
 * @param {LiveSocket["send"]} send
 */
export function addReactions(table, send) {
  const [button, choice] = [find("#react"), find("#reactions")];
  choice.addEventListener("beforetoggle", () => {
    const { x, width, bottom } = button.getBoundingClientRect();
    choice.style.setProperty("--centre", `${x + width / 2}px`);
    choice.style.setProperty("--top", `${bottom}px`);
  });
  table.on("reaction", offerReactions(send));
  table.watch("state", ({ race, day, tournament, seed, result }) => {
    button.hidden = table.plays || (race ? seed === null : Boolean(day ?? tournament) && !result);
  });
}

/** A player's first move after a time in another tab calls the spectators back. @param {Table} table */
export function addCalling(table) {
  let leftAt = Infinity;
  addEventListener("blur", () => (leftAt = table.state.version));
  table.on("state", ({ version }) => {
    if (version <= leftAt || !document.hasFocus()) return;
    leftAt = Infinity;
    // Opening one's game is what calls them.
    fetch(location.href, { method: "HEAD" }).catch(() => {});
  });
}

/** Takes a spectator along into the player's next game. @param {Table} table */
export function addFollowing(table) {
  let timer = 0;
  let newest = "";
  table.on("next", async ({ game }) => {
    newest = game;
    clearTimeout(timer);
    const refusal = await request(`games/${game}`).then(
      () => null,
      (error) => error.cause,
    );
    if (game !== newest || refusal?.code === "not_found") return;
    // Staying here keeps the spectator in line for the game after that one.
    if (refusal?.code === "forbidden") {
      return table.say(gettext("The player is on the daily deal. You follow them after it."));
    }
    /** @type {HTMLAnchorElement} */
    const link = find("#next-game");
    link.href = `/games/${encodeURIComponent(game)}/${location.search}`;
    link.hidden = false;
    table.say(gettext("The player has gone on to another game."));
    timer = setTimeout(() => {
      // Someone who has stepped back is busy with this game, and keeps the link.
      if (table.live && getPreference("follow")) location.assign(link.href);
    }, LINGER_MS);
  });
}
