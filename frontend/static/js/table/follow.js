/** Takes a spectator along into the player's next game. */

import { gettext } from "../i18n.js";
import { getPreference } from "../preferences.js";
import { find } from "./dom.js";
import { table } from "./table.js";

/** Long enough to take in how this game ended. */
const LINGER_MS = 2500;

let timer = 0;

table.on("next", ({ game }) => {
  if (table.plays) return;
  /** @type {HTMLAnchorElement} */
  const link = find("#next-game");
  link.href = `/games/${encodeURIComponent(game)}/${location.search}`;
  link.hidden = false;
  table.say(gettext("The player has begun another game."));
  clearTimeout(timer);
  timer = setTimeout(() => {
    // Someone who has stepped back is busy with this game, and keeps the link.
    if (table.live && getPreference("follow")) location.assign(link.href);
  }, LINGER_MS);
});
