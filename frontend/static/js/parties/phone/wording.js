/** What a party's page says to one person, in each situation. */

import { isOver } from "../../play/states.js";
import { situation } from "../../play/wording.js";
import { format, gettext, ngettext } from "../../shared/i18n.js";
import { spacedCode } from "../party.js";
import { LESSON } from "./lesson.js";

/** @param {PartyState} party */
export function isSeated({ me }) {
  return me !== null && me.status !== "left";
}

/** @param {PartyRow | null} row */
export function isInDeal(row) {
  return row?.status === "playing" || row?.status === "away";
}

/** @param {PartyState} party */
export function progress({ deal, deals, turned, status, open_table, code }) {
  if (status === "waiting") {
    return code ? format(gettext("Code {code}"), { code: spacedCode(code) }) : "";
  }
  const card = format(gettext("Card {turned} of 52"), { turned });
  if (open_table || deals === 1) return card;
  return `${format(gettext("Deal {deal} of {deals}"), { deal, deals })} · ${card}`;
}

/** @param {PartyState} party */
function whoIsHere({ people: count }) {
  return format(ngettext("{count} player is here.", "{count} players are here.", count), { count });
}

/** @param {PartyState} party */
function whenItStarts({ open_table, hosts }) {
  if (open_table) return gettext("It starts in a moment.");
  return hosts ? gettext("Start when all have joined.") : gettext("The host will start soon.");
}

/** @param {PartyState} party */
function whenYouPlay({ deal, deals, open_table }) {
  return deal < deals || open_table
    ? gettext("You play from the next deal.")
    : gettext("This is the last deal. You play if the host starts again.");
}

/**
 * What stands above the lesson.
 *
 * @param {PartyState} party
 * @returns {[string, string]}
 */
export function welcome(party) {
  const waits = party.status === "waiting";
  const sentence = waits ? `${whoIsHere(party)} ${whenItStarts(party)}` : whenYouPlay(party);
  return [gettext("You’re in!"), sentence];
}

/**
 * The status line, where the party has more to say than the game.
 *
 * @param {PartyState} party
 * @param {GameState} game as it is shown
 * @param {SocketStatus} connection the party's
 * @returns {StatusLine | null}
 */
export function turnLine(party, game, connection) {
  if (connection === "reconnecting") return [gettext("Reconnecting…"), "", "offline"];
  if (!game.id) return ["", "", ""];
  if (game.id === LESSON) return game.waiting ? ["", "", ""] : null;
  if (isOver(game)) {
    if (game.phase === "won") return null;
    if (game.reason === "resigned") return ["", situation(game, true)[1], "past"];
    return [gettext("You’re out"), situation(game, true)[1], "lost"];
  }
  if (party.paused) {
    const sentence = game.waiting
      ? gettext("The host has stopped the clock.")
      : gettext("The host has stopped the clock. You can still move.");
    return [gettext("Paused"), sentence, "past"];
  }
  if (game.waiting) {
    const word = game.last?.type === "remove" ? gettext("Cleared") : gettext("Placed");
    const count =
      party.playing - party.moved - Number(party.me?.status === "playing" && !party.me.moved);
    if (count < 1) return [word, gettext("The next turn is coming."), "past"];
    const sentence = ngettext("Waiting for {count} more.", "Waiting for {count} more.", count);
    return [word, format(sentence, { count }), "past"];
  }
  if (party.me?.status !== "away") return null;
  return [
    gettext("Still there?"),
    gettext("Touch the screen, and the others wait for you again."),
    "offline",
  ];
}

/**
 * @param {PartyState} party
 * @param {boolean} wasLate whether the player did move, but after the server
 */
export function missedTurn({ last_turn }, wasLate) {
  if (wasLate) return gettext("Your move came too late, so one was made for you. Play this turn.");
  return last_turn?.card
    ? gettext("Time ran out, so the last card was placed for you.")
    : gettext("Time ran out, so the board was cleared for you.");
}

/** @param {PartyRow | null} me */
export function ownPlace(me) {
  if (!me?.rank) return "";
  const { rank, score } = me;
  const text = ngettext(
    "Rank {rank}, with {score} point",
    "Rank {rank}, with {score} points",
    score,
  );
  return format(text, { rank, score });
}

/**
 * The overview's heading, and the sentence under it.
 *
 * @param {PartyState} party
 * @param {SocketStatus} connection
 * @returns {[string, string]}
 */
export function headlines(party, connection) {
  const { me, status, phase, deal, deals, open_table } = party;
  if (connection === "gone") {
    return [gettext("This party is gone"), gettext("Ask its host for the code of a new one.")];
  }
  if (party.removed) {
    return [gettext("You are no longer in this party"), gettext("The host has removed you.")];
  }
  if (connection === "refused") return [gettext("You are no longer in this party"), ""];

  if (status === "finished") {
    if (open_table)
      return [gettext("The open table"), gettext("The next deal starts in a moment.")];
    const stay = gettext("Stay here, and you are in if the host starts again.");
    return [gettext("The party is over"), isSeated(party) && !party.hosts ? stay : ""];
  }
  const shut =
    party.door_open || isSeated(party) ? "" : gettext("The host lets no new players join.");
  if (status === "waiting") {
    const idea = gettext("Everyone gets the same card, and places it on their own board.");
    if (open_table) return [gettext("The open table"), `${idea} ${whenItStarts(party)}`];
    const heading = gettext("The party has not started yet");
    return [
      heading,
      `${party.people ? whoIsHere(party) : ""} ${shut || whenItStarts(party)}`.trim(),
    ];
  }
  if (phase === "break") {
    const over = format(gettext("Deal {deal} of {deals} is over."), { deal, deals });
    const next = isSeated(party) ? gettext("Everyone starts the next one with three lives.") : shut;
    return [ownPlace(me) || gettext("A short break"), `${over} ${next}`.trim()];
  }
  if (me?.status === "left") return [gettext("You have left the party"), shut];
  if (!me) return [open_table ? gettext("The open table") : gettext("You are watching"), shut];
  if (me.status === "watching") return [gettext("You’re in!"), whenYouPlay(party)];
  const again = deal < deals ? gettext("You are back in for the next deal.") : "";
  return [gettext("You’re out"), again || gettext("Your points still count.")];
}
