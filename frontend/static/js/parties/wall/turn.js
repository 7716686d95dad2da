/** The wall during a turn: the card, who has moved, the last turn and the standings. */

import { MARKS, placeName } from "../../play/board/cells.js";
import { prefersReducedMotion } from "../../play/board/motion.js";
import { cardName, drawCard, drawMark } from "../../shared/cards.js";
import { append, find, setText } from "../../shared/dom.js";
import { format, gettext, list, ngettext } from "../../shared/i18n.js";
import { nameInText } from "../rows.js";
import { createNews } from "./news.js";
import { createStandings } from "./standings.js";

const MOST_BOARDS = 8;
const MOST_LINES = 10;
const MOST_AWAITED = 3;

/**
 * @param {HTMLElement} root
 * @param {WallContext} context
 */
export function createTurnView(root, context) {
  const standings = find(".wall-standings", root);
  const showStandings = createStandings(standings, context, MOST_LINES);
  const showNews = createNews(find(".wall-news", root), context.signal);
  let shownTurn = "";

  return (/** @type {PartyState} */ party) => {
    const rows = party.rows.filter(({ rank }) => rank !== null);
    const hasBoards = rows.length <= MOST_BOARDS;
    for (const element of [root, standings]) element.classList.toggle("has-boards", hasBoards);
    if (shownTurn !== `${party.deal} ${party.turn}`) {
      shownTurn = `${party.deal} ${party.turn}`;
      showCard(root, party.card);
      showLastTurn(find(".wall-last", root), party.last_turn);
    }
    showProgress(root, party);
    showStandings(party, rows);
    showNews(party);
  };
}

/**
 * @param {HTMLElement} root
 * @param {string | null} card null in a clearing
 */
function showCard(root, card) {
  const [face, clearing] = [find(".wall-card", root), find(".wall-clearing", root)];
  face.dataset.card = card ?? "";
  [face.hidden, clearing.hidden] = [!card, Boolean(card)];
  if (card) {
    drawCard(face, card);
    face.ariaLabel = cardName(card);
  }
  if (prefersReducedMotion()) return;
  const frames = { transform: ["perspective(60em) rotateY(80deg)", "perspective(60em)"] };
  (card ? face : clearing).animate(frames, { duration: 280, easing: "ease-out" });
}

/**
 * @param {HTMLElement} root
 * @param {PartyState} party
 */
function showProgress(root, { moved, playing, rows, paused }) {
  const counter = find(".wall-moved", root);
  // When only bots are left, there is nobody to wait for.
  counter.hidden = playing === 0;
  setText(find("b", counter), `${moved}/${playing}`);
  setText(find("span", counter), ngettext("has moved", "have moved", moved));
  const awaited = rows.filter((row) => row.status === "playing" && !row.moved);
  const areFew = moved > 0 && awaited.length > 0 && awaited.length <= MOST_AWAITED;
  const names = list.format(areFew ? awaited.map(nameInText) : []);
  const waiting = names && format(gettext("Waiting for {names}"), { names });
  setText(find(".wall-awaited", root), paused ? gettext("Paused") : waiting);
  root.classList.toggle("is-paused", paused);
}

/**
 * Draws a board with the number of players who chose each cell.
 *
 * @param {HTMLElement} root
 * @param {PartyState["last_turn"]} last
 */
function showLastTurn(root, last) {
  const [heading, board] = [find("h2", root), find(".wall-counts", root)];
  heading.replaceChildren();
  if (last?.card) {
    const card = append(heading, "span", { role: "img", ariaLabel: cardName(last.card) });
    drawCard(card, last.card);
  }
  const isClearing = last && !last.card;
  heading.append(isClearing ? gettext("What everyone cleared") : gettext("Where everyone put it"));
  heading.classList.toggle("is-blank", !last);

  const counts = last?.cells ?? Array(16).fill(0);
  const most = Math.max(...counts);
  board.replaceChildren();
  counts.forEach((count, index) => {
    const cell = append(board, "div", { className: "cell" });
    if (!count) return drawMark(cell, MARKS[index]);
    append(cell, "b", { textContent: String(count) });
    cell.style.setProperty("--share", String(count / most));
  });
  const spoken = counts.flatMap((count, cell) => (count ? [`${placeName(cell)}: ${count}`] : []));
  board.ariaLabel = spoken.join("; ") || gettext("empty");
}
