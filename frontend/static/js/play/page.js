/** The game's page: a view on the game's socket, with all of its parts. */

import { addAdvice } from "../analysis/game-page.js";
import { find, readJson } from "../shared/dom.js";
import { followDeck, watchPreference } from "../shared/preferences.js";
import { addCelebration } from "./celebrate.js";
import { addControls } from "./controls.js";
import { addDialogs } from "./dialogs.js";
import { addFinish } from "./finish.js";
import { keepHistory } from "./history.js";
import { openGameConnection } from "./connection.js";
import { addMeters, addRisk, addTracker } from "./meters.js";
import { addReplay } from "./replay.js";
import { addResult } from "./result.js";
import { addSeal } from "./seal.js";
import { addSharing } from "./share.js";
import { addShortcuts } from "./shortcuts.js";
import { addSound } from "./sound.js";
import { addCalling, addFollowing, addIdling, addReactions } from "./spectators.js";
import { addStatus } from "./status.js";
import { createGameView } from "./view.js";
import { addTips } from "./tips.js";
import { keepUnsent } from "./unsent.js";
import { addWayBack } from "./way-back.js";

/** @type {{state: GameState, plays: boolean, helpCosts: boolean, forSkill: boolean, now: string, movedAt: string}} */
const { state, plays, helpCosts, forSkill, now, movedAt } = readJson("#boot");

const { send, ping } = openGameConnection(state.id, plays ? null : now, (it) => view.receive(it));
const view = createGameView(find("#game"), plays ? { state, send, ping } : { state });
const stateAt = keepHistory(view);

followDeck();
watchPreference("left", (left) => (document.documentElement.dataset.left = String(left)));
addDialogs();
addStatus(view);
addMeters(view);
addTracker(view);
addRisk(view);
const replay = addReplay(view, stateAt);
addShortcuts(view);
addSharing(view);
addResult(view, forSkill);
addSeal(view, stateAt);
addReactions(view, send);
addTips(view);
addSound(view);
addCelebration(view);
addAdvice(view, stateAt, replay);
if (plays) {
  addControls(view, { helpCosts, forSkill });
  addFinish(view);
  if (view.element.matches(".is-forgiving")) addWayBack(view);
  keepUnsent(view);
  addCalling(view);
} else {
  addIdling(view, Date.parse(now) - Date.parse(movedAt));
  addFollowing(view);
}
if (state.race) import("../races/rivals.js").then(({ addRivals }) => addRivals(view));
