/** The game's page: a table on the game's socket, with all of its parts. */

import { addAdvice } from "../analysis/game-page.js";
import { find, readJson } from "../shared/dom.js";
import { followDeck, watchPreference } from "../shared/preferences.js";
import { addCelebration } from "./celebrate.js";
import { addControls } from "./controls.js";
import { addDialogs } from "./dialogs.js";
import { addFinish } from "./finish.js";
import { keepHistory } from "./history.js";
import { openLine } from "./connection.js";
import { addMeters, addRisk, addTracker } from "./meters.js";
import { addReplay } from "./replay.js";
import { addResult } from "./result.js";
import { addSeal } from "./seal.js";
import { addSharing } from "./share.js";
import { addShortcuts } from "./shortcuts.js";
import { addSound } from "./sound.js";
import { addCalling, addFollowing, addIdling, addReactions } from "./spectators.js";
import { addStatus } from "./status.js";
import { createTable } from "./view.js";
import { addTips } from "./tips.js";
import { keepUnsent } from "./unsent.js";
import { addWayBack } from "./way-back.js";

/** @type {{state: GameState, plays: boolean, helpCosts: boolean, forSkill: boolean, now: string, movedAt: string}} */
const { state, plays, helpCosts, forSkill, now, movedAt } = readJson("#boot");

const { send, ping } = openLine(state.id, plays ? null : now, (it) => table.receive(it));
const table = createTable(find("#table"), plays ? { state, send, ping } : { state });
const stateAt = keepHistory(table);

followDeck();
watchPreference("left", (left) => (document.documentElement.dataset.left = String(left)));
addDialogs();
addStatus(table);
addMeters(table);
addTracker(table);
addRisk(table);
const replay = addReplay(table, stateAt);
addShortcuts(table);
addSharing(table);
addResult(table, forSkill);
addSeal(table, stateAt);
addReactions(table, send);
addTips(table);
addSound(table);
addCelebration(table);
addAdvice(table, stateAt, replay);
if (plays) {
  addControls(table, { helpCosts, forSkill });
  addFinish(table);
  if (table.element.matches(".is-forgiving")) addWayBack(table);
  keepUnsent(table);
  addCalling(table);
} else {
  addIdling(table, Date.parse(now) - Date.parse(movedAt));
  addFollowing(table);
}
if (state.race) import("../races/rivals.js").then(({ addRivals }) => addRivals(table));
