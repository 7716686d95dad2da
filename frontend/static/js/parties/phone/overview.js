/** The party for someone who has no move to make: the card, the leader, the standings, the result. */

import { Board } from "../../play/board/board.js";
import { cardName, drawBack, drawCard } from "../../shared/cards.js";
import { append, find, setText } from "../../shared/dom.js";
import { format, gettext } from "../../shared/i18n.js";
import { drawLives } from "../../shared/lives.js";
import { createCountdown } from "../countdown.js";
import { drawResult, verdict } from "../result.js";
import { boardOf, drawName, nameInText } from "../rows.js";
import { headlines, isInDeal, isSeated, ownPlace, progress } from "./wording.js";

/**
 * @param {GameView} view the one that speaks for the page
 * @param {boolean} stays whether the page stays with a party whose room has gone on
 */
export function createOverview(view, stays) {
  const [clock, card, trouble] = ["#overview-clock", "#turned-card", "#line-trouble"].map((id) =>
    find(id),
  );
  const countdown = createCountdown(clock);
  const board = Board.create(find("#leader-board"));
  /** @type {PartyState | null} */
  let shown = null;
  let spoken = "";

  /** @param {string} text */
  function warn(text) {
    setText(trouble, text);
    trouble.hidden = !text;
  }

  /** @type {(party: PartyState, leader: PartyRow) => void} */
  function showTurn(party, leader) {
    board.show(boardOf(leader));
    const whose = format(gettext("The board of {name}"), { name: nameInText(leader) });
    const [first, second] = find("#leader figcaption").children;
    setText(first, progress(party));
    setText(second, whose);
    const name = party.card ? cardName(party.card) : gettext("Clearing");
    if (card.ariaLabel === name) return;
    card.ariaLabel = name;
    if (party.card) drawCard(card, party.card);
    else drawBack(card);
  }

  /**
   * @param {PartyState | null} party null while the overview is hidden
   * @param {SocketStatus} connection
   */
  function show(party, connection) {
    const isNew = party !== shown;
    shown = party;
    if (!party) {
      spoken = "";
      return countdown.stop();
    }
    const isOutside = party.removed || connection === "gone" || connection === "refused";
    const hasResult = party.status === "finished" && !isOutside;
    const [heading, outlook] = headlines(party, connection);
    const sentence = stays ? "" : outlook;
    setText(find("#headline"), heading);
    setText(find("#subline"), sentence);
    const news = hasResult ? `${verdict(party.rows, party.me)}\n${ownPlace(party.me)}` : heading;
    if (news !== spoken) view.receive({ type: "announce", text: `${news}\n${sentence}` });
    spoken = news;
    warn(connection === "reconnecting" ? gettext("Reconnecting…") : "");

    clock.hidden = isOutside || stays || (party.ends_in_ms === null && !party.paused);
    if (connection === "reconnecting") countdown.stop();
    else if (isNew) countdown.show(party);

    const rows = isOutside ? [] : party.rows;
    const isTurn = party.phase === "placing" || party.phase === "clearing";
    const leader = isTurn && (rows.find(isInDeal) ?? rows.find((row) => row.board));
    find("#leader").hidden = !leader;
    find("#result").hidden = !hasResult;
    if (leader) showTurn(party, leader);
    if (hasResult) showResult(party);
    // The podium has the first rows already.
    showStandings(hasResult ? [] : rows, isOutside || hasResult ? null : party.me);
    showActions(party, isOutside);
  }

  return { show, warn };
}

/** @param {PartyState} party */
function showResult({ id, rows, me }) {
  drawResult(find("#result"), rows, me);
  setText(find("#own-place"), ownPlace(me));
  find("#own-place").hidden = !me?.rank;
  const field = document.getElementById("link");
  // The server has put in the address at which others reach the site.
  const link = field?.getAttribute("value")?.replace(/\/parties\/.*/, `/parties/${id}/?results`);
  if (link) field?.setAttribute("value", link);
}

/**
 * @param {PartyRow[]} first
 * @param {PartyRow | null} me
 */
function showStandings(first, me) {
  const rows = me && !first.some(({ seat }) => seat === me.seat) ? [...first, me] : first;
  const ranked = rows.filter((row) => row.rank);
  const body = find("#standings tbody");
  find("#standings").hidden = !ranked.length;
  // The rows are kept, so that a screen reader does not lose its place four times a second.
  while (body.children.length > ranked.length) body.lastElementChild?.remove();
  ranked.forEach((row, index) => {
    const line = body.children[index] ?? addLine(body);
    const [rank, player, score] = line.children;
    line.classList.toggle("own", row.seat === me?.seat);
    setText(rank, String(row.rank));
    drawName(find("span", player), row);
    drawLives(player.children[0], row.deal_lives);
    setText(score, String(row.score));
  });
}

/** @param {Element} body */
function addLine(body) {
  const line = append(body, "tr");
  append(line, "td");
  append(append(append(line, "td"), "div"), "span");
  append(line, "td", { className: "number" });
  return line;
}

/** @type {(party: PartyState, isOutside: boolean) => void} */
function showActions(party, isOutside) {
  const { me, status, code, game, open_table: isOpenTable } = party;
  const [seated, isFinished] = [isSeated(party), status === "finished"];
  const mayJoin = !isOutside && !seated && code && party.door_open && !isFinished;
  // At the open table, a seat lasts for one deal.
  const hasNextSeat = seated && (!isFinished || me?.status === "watching");
  offer("take-open-seat", !isOutside && !isFinished && isOpenTable && !hasNextSeat);
  offer("play-on", !hasNextSeat);
  offer("take-seat", Boolean(mayJoin), `/join/${code}/`);
  offer("practise", !isOutside && status === "running" && me?.status === "watching");
  offer("own-game", !isOutside && isFinished && game !== null, `/games/${game}/`);
  offer("download", !isOutside && isFinished && !isOpenTable, `/parties/${party.id}/results.csv`);
  offer("join-another", isOutside);
  offer("go-home", isOutside || me?.status === "left" || isFinished);
}

/**
 * A private site's guest gets a page without the links that would be refused.
 *
 * @param {string} id
 * @param {boolean} applies
 * @param {string} [address]
 */
function offer(id, applies, address) {
  const control = document.getElementById(id);
  control?.toggleAttribute("hidden", !applies);
  if (applies && address) control?.setAttribute("href", address);
}
