/** Starts a relaxed game: on the server if that answers, and otherwise on this device. */

import { ask } from "../shared/ask.js";
import { format, gettext } from "../shared/i18n.js";
import { findSeed } from "./beginner.js";
import { presentState } from "./history.js";
import { addressOf, chooseAudience, currentOwner, forget, keep, ownGames } from "./kept-games.js";
import { tell } from "./news.js";
import { reachServer } from "./sending.js";

const ID_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const ID_LENGTH = 12;

let isStarting = false;

/**
 * @param {FormData} fields
 * @param {() => void} send sends the form
 */
export async function startRelaxed(fields, send) {
  if (isStarting) return;
  isStarting = true;
  // The server must have all moves first, as it asks before it gives up a game that has any.
  if (await reachServer()) send();
  else await startHere(fields);
  isStarting = false;
}

/** The games without a result, the one that was played last first. */
export function openGames() {
  const playedAt = (/** @type {KeptGame} */ game) => game.actions.at(-1)?.[2] ?? game.began;
  return ownGames()
    .filter((game) => !presentState(game).result)
    .sort((one, other) => playedAt(other) - playedAt(one));
}

/** @param {FormData} fields */
async function startHere(fields) {
  const rules = /** @type {KeptGame["rules"]} */ (fields.get("rules") ?? "classic");
  for (const game of openGames()) {
    const needsConsent = game.actions.length && !fields.getAll("give_up").includes(game.id);
    if (needsConsent && !(await askToGiveUp(game))) return;
  }
  const open = openGames();
  // One that the server has may have been closed there.
  const seed = /** @type {string | null} */ (fields.get("seed"));
  const unused = open.find(
    (it) =>
      it.rules === rules && (seed ?? it.seed) === it.seed && !it.actions.length && it.saved < 0,
  );
  const game = unused ?? newGame(rules, seed ?? findSeed(rules));
  const invited = fields.get("audience") === "true";
  if (invited || game.audience) chooseAudience(game, invited);
  if (!(await keep(game))) {
    forget(game);
    return tell(gettext("This browser has no room to store a game, so none can start offline."));
  }
  await Promise.all(open.filter((other) => other !== unused).map(giveUp));
  location.assign(addressOf(game));
}

/** @param {KeptGame} game */
function askToGiveUp(game) {
  const sentence = gettext("Your relaxed game then counts as given up, at {score} of 52.");
  return ask({
    title: gettext("Start a new deal?"),
    text: format(sentence, { score: presentState(game).score }),
    confirm: gettext("New deal"),
  });
}

/** @param {KeptGame} game */
function giveUp(game) {
  if (!game.actions.length) return forget(game);
  return keep({ ...game, actions: [...game.actions, ["resign", [], Date.now()]] });
}

/** @param {KeptGame["rules"]} rules @param {string} seed @returns {KeptGame} */
function newGame(rules, seed) {
  const numbers = crypto.getRandomValues(new Uint32Array(ID_LENGTH));
  const id = Array.from(numbers, (number) => ID_LETTERS[number % ID_LETTERS.length]).join("");
  return { id, seed, rules, began: Date.now(), actions: [], owner: currentOwner(), saved: -1 };
}
