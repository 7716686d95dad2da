import { find, readJson } from "../shared/dom.js";
import { watchPreference } from "../shared/preferences.js";
import { addFinish, addRewind } from "./autoplay.js";
import { addCelebration } from "./celebrate.js";
import { addControls } from "./controls.js";
import { addDialogs } from "./dialogs.js";
import { openGameConnection } from "./connection.js";
import { explainHint } from "./hint.js";
import { addMeters, addResult, addRisk, addTracker } from "./meters.js";
import { addReplay, keepHistory } from "./replay.js";
import { addResultCard } from "./result-card.js";
import { addSharing } from "./sharing.js";
import { addShortcuts } from "./shortcuts.js";
import { addSound } from "./sound.js";
import { addSpectatorCall, addFollowing, addIdleCheck, playIfAsked } from "./spectators.js";
import { addStatus } from "./status.js";
import { createGameView } from "./view.js";
import { addTips } from "./tips.js";
import { storeUnsent } from "./unsent.js";

/** @type {GamePage | undefined} */
let page;

/**
 * The game on this page, for features to add to. The first call sets it up.
 *
 * @param {typeof onServer} [source] where the game is played
 */
export function gamePage(source = onServer) {
  return (page ??= setUp(readJson("#boot"), source));
}

/**
 * @param {GamePageData} data
 * @param {(message: object) => void} receive
 * @returns {GameSource}
 */
function onServer({ state, plays, now }, receive) {
  return { state, ...openGameConnection(state.id, plays ? null : now, receive) };
}

/**
 * @param {GamePageData} data
 * @param {typeof onServer} source
 */
function setUp(data, source) {
  const { options, plays, helpCosts, forSkill, now, movedAt } = data;
  const { state, send, ping, ...own } = source(data, (message) => view.receive(message));
  const view = createGameView(find("#game"), { state, options, ...(plays && { send, ping }) });
  const stateAt = own.stateAt ?? keepHistory(view);

  watchPreference("left", (left) => (document.documentElement.dataset.left = String(left)));
  addSharing(view);
  addDialogs(view, stateAt);
  addStatus(view);
  addMeters(view);
  addTracker(view);
  addRisk(view);
  const replay = addReplay(view, stateAt);
  addShortcuts(view);
  addResult(view);
  addResultCard(view);
  addTips(view);
  addSound(view);
  addCelebration(view);
  view.on("state", () => view.live && explainHint(view));
  if (plays) {
    addControls(view, { helpCosts, forSkill }, own.takeHint);
    addFinish(view);
    if (own.findWayBack) addRewind(view, own.findWayBack);
    storeUnsent(view);
    addSpectatorCall(view);
  } else {
    addIdleCheck(view, Date.parse(now) - Date.parse(movedAt));
    addFollowing(view);
  }
  playIfAsked(view);
  return { view, stateAt, replay, send, forSkill };
}
