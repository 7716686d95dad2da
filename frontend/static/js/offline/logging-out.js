import { ask } from "../shared/ask.js";
import { format, gettext, ngettext } from "../shared/i18n.js";
import { currentOwner, hasUnsentActions, ownGames } from "./kept-games.js";
import { leave } from "./owner.js";
import { reachServer } from "./sending.js";

/**
 * Warns of unsent games, and clears the account's games from this device.
 *
 * @param {() => void} send sends the form
 */
export async function logOut(send) {
  if (gamesAtStake()) await reachServer();
  const count = gamesAtStake();
  const sentence = ngettext(
    "One relaxed game is not yet saved. If you log out now, its latest moves are lost.",
    "{count} relaxed games are not yet saved. If you log out now, their latest moves are lost.",
    count,
  );
  const question = {
    title: gettext("Log out without saving?"),
    text: format(sentence, { count }),
    confirm: gettext("Log out"),
  };
  if (count && !(await ask(question))) return;
  await leave();
  send();
}

function gamesAtStake() {
  return currentOwner() ? ownGames().filter(hasUnsentActions).length : 0;
}
