/** The standings: a line for each of the best players, or a tile with the board if they are few. */

import { Board } from "../../play/board/board.js";
import { append, find, setText } from "../../shared/dom.js";
import { ngettext, pgettext } from "../../shared/i18n.js";
import { drawLives } from "../../shared/lives.js";
import { andMore } from "../podium.js";
import { addBotBadge, boardOf } from "../rows.js";
import { addName, createSeatList } from "./seat-list.js";

/**
 * @param {HTMLElement} root
 * @param {WallContext} context
 * @param {number} most how many lines fit
 */
export function createStandings(root, context, most) {
  /** @type {PartyState} */
  let party;
  const showRows = createSeatList(find("ol", root), (item) => {
    const showLine = addLine(item, context);
    /** @type {Board | undefined} */
    let board;
    let drawn = "";
    return (row) => {
      showLine(row, party);
      const key = `${party.deal} ${party.turn} ${row.board}`;
      if (!root.classList.contains("has-boards") || key === drawn) return;
      drawn = key;
      showBoard((board ??= Board.create(item)), row, party);
    };
  });

  /**
   * @param {PartyState} state
   * @param {PartyRow[]} rows
   */
  return (state, rows) => {
    party = state;
    root.dataset.count = String(Math.min(rows.length, most));
    showRows(rows.slice(0, most));
    setText(find(":scope > p", root), rows.length > most ? andMore(rows.length - most) : "");
  };
}

/**
 * @param {HTMLElement} item
 * @param {WallContext} context
 */
function addLine(item, context) {
  const rank = append(item, "b", { className: "wall-rank" });
  const showName = addName(item, context, false);
  // On a tile the badge goes to the second line, and leaves the first to the name.
  const badge = addBotBadge(item);
  const note = append(append(item, "span", { className: "wall-note" }), "span");
  const hearts = append(item, "span");
  const score = append(item, "b", { className: "wall-score" });

  return (/** @type {PartyRow} */ row, /** @type {PartyState} */ party) => {
    const isTurn = party.phase !== "break";
    const hasMoved = isTurn && row.moved && ["playing", "away"].includes(row.status);
    showName(row);
    badge.hidden = !row.bot;
    setText(rank, String(row.rank));
    setText(score, String(row.score));
    setText(note, hasMoved ? ngettext("has moved", "have moved", 1) : statusWord(row));
    // A tick or a moon takes the place of these words.
    note.classList.toggle("visually-hidden", hasMoved || row.status === "away");
    drawLives(hearts, ["out", "left"].includes(row.status) ? null : row.deal_lives);
    item.dataset.status = row.status;
    item.classList.toggle("has-moved", hasMoved);
    item.classList.toggle("has-lost-life", isTurn && row.just_lost_life);
  };
}

/** @param {PartyRow} row */
function statusWord({ status }) {
  if (status === "out") return pgettext("party player", "out");
  if (status === "away") return pgettext("party player", "away");
  return status === "left" ? pgettext("party player", "left") : "";
}

/**
 * Shows a player's board, with a ring around the last card.
 *
 * @param {Board} board
 * @param {PartyRow} row
 * @param {PartyState} party
 */
function showBoard(board, row, { last_turn: last }) {
  const state = boardOf(row);
  board.show(state);
  const cells = last?.card ? [state.board.indexOf(last.card)] : [];
  board.mark(row.just_lost_life ? { bad: cells } : { target: cells });
}
