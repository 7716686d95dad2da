/** A party's page for one person, from the waiting room to the podium, without a page load. */

import { addSheet } from "../../play/dialogs.js";
import { ask } from "../../shared/ask.js";
import { request } from "../../shared/api.js";
import { keepAwake } from "../../shared/awake.js";
import { find, onAction, readJson } from "../../shared/dom.js";
import { gettext } from "../../shared/i18n.js";
import { bindPreference, watchPreference } from "../../shared/preferences.js";
import { createHostControls } from "../host.js";
import { followParty } from "../party.js";
import { LESSON } from "./lesson.js";
import { createOverview } from "./overview.js";
import { watchPresence } from "./presence.js";
import { createTable } from "./table.js";
import { createTurnScreen } from "./turn.js";
import { isInDeal, isSeated } from "./wording.js";

const ROWS = 3;
/** How long a game's last board is left to be seen. */
const LAST_BOARD_MS = 3000;
/** How far a game's socket may lag behind the party's before it is tested. */
const GAME_LAG_MS = 700;

/** @type {PartyState} */
let party = readJson("#boot");
/** @type {SocketStatus} */
let connection = "open";
/** Whether someone who waits for the next deal has asked for the lesson. */
let practises = false;
/** The game whose last board has been seen for long enough. */
let seenToItsEnd = "";

const root = find("#party");
/** Whether the page shows the results of a party whose room has gone on. */
const stays = "looksBack" in root.dataset;
const table = createTable(find("#game"));
const { view } = table;
const turnScreen = createTurnScreen(view);
const overview = createOverview(view, stays);
const host = party.hosts && !stays ? createHostControls() : null;
const sheets = ["help", "settings", "invite"]
  .filter((id) => document.getElementById(id))
  .map(addSheet);
const presence = watchPresence();
const setAwake = keepAwake();

/** The id of the game that belongs on the board, or null if the overview is to be shown. */
function gameToShow() {
  const { game, status } = party;
  if (!isSeated(party) || connection === "gone" || connection === "refused") return null;
  if (status === "waiting") return LESSON;
  if (!game) return practises && status === "running" ? LESSON : null;
  // A game that the host has cut short has no last move to be seen.
  const lingers = game === table.game && game !== seenToItsEnd && view.state.reason !== "resigned";
  return isInDeal(party.me) || lingers ? game : null;
}

function draw() {
  const game = gameToShow();
  const hadFocus = find("#game").contains(document.activeElement);
  const stage = game === LESSON ? "lesson" : game ? "turn" : "overview";
  const isNewStage = stage !== root.dataset.stage;
  Object.assign(root.dataset, { stage, status: party.status, deal: party.deal, turn: party.turn });
  root.dataset.connection = connection;
  find(".game-screen").hidden = !game;
  find("#overview").hidden = Boolean(game);
  table.open(game);
  turnScreen.show(party, connection);
  overview.show(game ? null : party, connection);
  const start = game ? view.cursor : find("#headline");
  if (isNewStage && hadFocus) start.focus({ preventScroll: true });
  if (isNewStage && stage === "turn") sheets.forEach((sheet) => sheet.close());

  const hasEnded = connection === "gone" || connection === "refused" || party.removed;
  host?.show({ ...party, hosts: party.hosts && connection !== "gone" });
  find("#leave").hidden = hasEnded || !isSeated(party) || party.status === "finished";
  setAwake(!hasEnded && !stays && (party.status !== "finished" || party.open_table));
}

/** @param {PartyState} state */
function receive(state) {
  if (state.id !== party.id) {
    history.replaceState(null, "", `/parties/${state.open_table ? "open" : state.id}/`);
    document.getElementById("to-wall")?.setAttribute("href", `/parties/${state.id}/wall/`);
  }
  // The break calls them back from the lesson, so that they see the next deal coming.
  practises &&= !state.game && (state.phase !== "break" || party.phase === "break");
  const { game } = state;
  if (game && isInDeal(party.me) && !isInDeal(state.me)) {
    setTimeout(() => ((seenToItsEnd = game), draw()), LAST_BOARD_MS);
  }
  const isNewTurn = state.turn !== party.turn;
  party = state;
  draw();
  presence.show(state);
  if (isNewTurn) expectTurn();
}

/** If the turn does not come over the game's connection too, that may have died unnoticed. */
function expectTurn() {
  const { turn } = party;
  const lags = () => view.state.waiting || !view.settled || view.state.card !== party.card;
  const check = () => party.turn === turn && !party.me?.moved && lags() && table.check();
  setTimeout(check, connection === "polling" ? 0 : GAME_LAG_MS);
}

async function leave() {
  const isSure = await ask({
    title: gettext("Leave the party?"),
    text: isInDeal(party.me)
      ? gettext("Your game ends here, and your points so far stay in the standings.")
      : gettext("You can join again, as long as the host lets new players in."),
    confirm: gettext("Leave"),
  });
  if (!isSure) return;
  await request(`parties/${party.id}/leave`, {}).catch(({ message }) => {
    view.say(message, "wrong");
    overview.warn(message);
  });
}

onAction("leave", leave);
onAction("practise", () => ((practises = true), draw()));
find("#settings").querySelectorAll("input").forEach(bindPreference);
watchPreference("left", (left) => (document.documentElement.dataset.left = String(left)));

draw();
followParty(party.id, {
  rows: ROWS,
  stays,
  onState: receive,
  onConnection: (status) => ((connection = status), draw()),
});
