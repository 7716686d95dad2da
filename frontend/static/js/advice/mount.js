/** The advisor's part of the game's page. The analysis is fetched only once there is one. */

import "./hint.js";
import "./odds.js";
import { gettext } from "../i18n.js";
import { find, onAction } from "../table/dom.js";
import { isOver, table } from "../table/table.js";

/** Why a game with a result has no analysis, if it has none. */
function obstacle() {
  const { seed, race, version } = table.state;
  if (seed !== null) return version > 0 ? null : gettext("There is no move to analyse.");
  return race
    ? gettext("The analysis opens when the race is over.")
    : gettext("The analysis opens an hour after midnight.");
}

function update() {
  const { result } = table.state;
  // Whoever plays on after a hint or an undo does not want to be told how it ends.
  const playsOn = result?.outcome === "assisted" && !isOver(table.state);
  const ready = result !== null && !playsOn && !obstacle();
  if (ready && !find("#table").matches(".is-bare")) import("./analysis.js");
}

onAction("analysis", () => {
  const reason = obstacle();
  if (reason) table.say(reason);
});
table.on("state", update);
update();
