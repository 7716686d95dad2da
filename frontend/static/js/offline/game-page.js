/** Starts the page of one's own relaxed game, which is played here and not on the server. */

import { hintReason } from "../play/hint.js";
import { gamePage } from "../play/page.js";
import { cellsOf } from "../play/states.js";
import { request } from "../shared/api.js";
import { cameBack, find, onAction, readJson } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { write } from "../shared/storage.js";
import { addAudienceSwitch } from "./audience.js";
import { undosToWin } from "./beginner.js";
import { plainHint } from "./coach.js";
import { presentState } from "./history.js";
import * as games from "./kept-games.js";
import { LocalGame } from "./local-game.js";
import { addMark } from "./mark.js";
import { passOn } from "./passing-on.js";
import { isStoredPage, reachServer, server } from "./sending.js";

const ADVICE_TIMEOUT_MS = 15_000;

const { id, player } = readJson("#boot").state;
const kept = games.ownGames().find((game) => game.id === id);

if (!isStoredPage && !cameBack()) {
  games.forgetClosed([id, ...readJson("#open-ids")]);
  play(new LocalGame(games.adopt(readJson("#record"), readJson("#stamp").owner)));
} else if (kept) {
  play(new LocalGame(kept));
} else {
  // The game is another account's, or has ended since the browser put this page in its cache.
  document.body.hidden = true;
  if (isStoredPage) location.replace("/");
  else location.reload();
}

/** @param {LocalGame} local */
function play(local) {
  const stateAt = (/** @type {number} */ version) => ({ ...local.stateAt(version), player });

  /** Asks the server, which sees the stock. Gives null if it is away. @param {string} what */
  async function advice(what) {
    const { version } = local;
    if (!server.isReachable) return null;
    const timer = setTimeout(() => view.say(gettext("One moment…"), "info", { brief: true }), 700);
    const reaching = reachServer();
    const asking = Promise.resolve(!games.isUnsent(local.game) || reaching)
      .then((isSaved) => isSaved && request(`games/${id}/${what}`, undefined, ADVICE_TIMEOUT_MS))
      .catch(() => null);
    // The advisor may take its time, but a line that hangs is not waited for.
    const answer = await Promise.race([asking, reaching.then((isOnline) => isOnline && asking)]);
    clearTimeout(timer);
    return answer?.version === version ? answer : null;
  }

  async function takeHint() {
    const { version } = local;
    const answer = await advice("hint");
    if (local.version !== version) return;
    const { cells, why } = answer ?? plainHint(local.position);
    const refusal = local.play("hint", cells, why);
    if (refusal) view.say(refusal, "wrong");
    else if (!answer) view.say(`${gettext("Offline, hints are simpler.")} ${hintReason(why)}`);
  }

  async function findWayBack() {
    const { version, position } = local;
    return (await advice("way-back")) ?? { version, undos: undosToWin(position) };
  }

  /** @param {any} action */
  function send({ type, version, ...rest }) {
    // The view expects no answer before it has moved the cards.
    queueMicrotask(() => {
      if (version !== local.version) return;
      const message = local.play(type, cellsOf({ type, version, ...rest }));
      if (message) view.receive({ type: "error", code: "illegal", message, version });
    });
    return true;
  }

  const { view } = gamePage(() => ({
    ...{ state: stateAt(local.version), send, takeHint, findWayBack },
    stateAt: async (version) => (version <= local.version ? stateAt(version) : null),
  }));

  function show() {
    const { successor } = local.game;
    if (successor) return location.replace(games.addressOf({ id: successor }));
    const state = stateAt(local.version);
    // That the server has it too is news only for what shows a result.
    const isKnown = state.version === view.state.version && local.hasBeenAt(view.state);
    if (!isKnown || state.result) view.receive({ type: "state", state });
  }

  local.addEventListener("change", show);
  view.receive({ type: "connection", status: "local" });
  passOn(local, (message) => view.receive(message));
  addMark(local);
  addAudienceSwitch(local, view);
  if (local.game.successor) show();
  onAction("share", () => {
    if (local.game.saved >= 0) return;
    find("#share-note").textContent = gettext("The game’s link works once the game is saved.");
  });
  write("rules", local.game.rules);
  // Games that are over and saved are the server's business.
  for (const game of games.allGames()) {
    const isDone = !games.needsUpload(game) && (game.successor || presentState(game).result);
    if (isDone && game.id !== id) games.forget(game);
  }
}
