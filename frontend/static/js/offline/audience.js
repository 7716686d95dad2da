/** The switch that invites an audience to a relaxed game, and what it can promise. */

import { find, onAction, setText } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { read, watch, write } from "../shared/storage.js";
import { chooseAudience, isOwn } from "./kept-games.js";
import { sendGames, server } from "./sending.js";

/**
 * @param {import("./local-game.js").LocalGame} local
 * @param {GameView} view
 */
export function addAudienceSwitch(local, view) {
  const [button, note] = [find("#audience"), find("#audience-note")];
  const isOn = () => local.game.audience?.invited ?? false;
  /** What the next game is to start with. It follows the game that is being played. */
  const remember = () => isOwn(local.game) && write("audience", isOn() || null);

  function whoCanWatch() {
    if (read("unlisted")) return gettext("Your account hides all its games");
    if (!server.isReachable || local.game.refused) return gettext("Nobody can watch");
    return read("members-only") ? gettext("Only members can watch") : gettext("Audience invited");
  }

  function draw() {
    button.ariaChecked = String(isOn());
    const isStillListed = local.game.audience?.isSent === false && !server.isReachable;
    setText(note, isOn() ? whoCanWatch() : isStillListed ? gettext("May still be listed") : "");
    note.classList.toggle("is-implied", isOn() && !server.isReachable);
  }

  function whatChanges() {
    if (!server.isReachable) return gettext("This takes effect when the connection is back.");
    if (!isOn()) return gettext("Only those who have its link can watch this game.");
    return read("unlisted")
      ? gettext("To be seen, show your games in your account’s settings.")
      : gettext("Others find this game in the lobby and on your TV.");
  }

  onAction("audience", async () => {
    if (!isOwn(local.game)) return view.say(gettext("You have been logged out."), "wrong");
    chooseAudience(local.game, !isOn());
    remember();
    view.say(whatChanges(), "info", { brief: true });
    // An upload that was just ending has missed it.
    if ((await sendGames()) && !local.game.audience?.isSent) sendGames();
  });
  local.addEventListener("change", () => {
    if (!local.stateAt().result) remember();
    draw();
  });
  server.addEventListener("change", draw);
  watch("unlisted", draw);
}
