/** A simulated beginner, as in the server's `engine/players.py`. It finds deals and ways back. */

import { centreFirst } from "./coach.js";
import { isBlocked, isOver, legalMoves, place, remove, start } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */

const SHARE_OF_RANDOM_MOVES = 0.1;
const TRIES_FROM_A_POSITION = 10;

/** @param {Position} from */
function wins(from) {
  let position = from;
  while (!isOver(position)) {
    const cells = Math.random() < SHARE_OF_RANDOM_MOVES ? anyMove(position) : centreFirst(position);
    const isRemoval = position.board[cells[0]] && !isBlocked(position);
    position = isRemoval ? remove(position, cells) : place(position, cells[0]);
  }
  return position.phase === "won";
}

/** @param {Position} position */
function anyMove(position) {
  const moves = legalMoves(position);
  return moves[Math.floor(Math.random() * moves.length)];
}

/**
 * A new seed of 32 hex digits, whose deal the beginner wins twice running.
 *
 * @param {Position["rules"]} rules
 */
export function findSeed(rules) {
  for (;;) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const seed = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    const dealt = start(seed, rules);
    // The server reads a seed without a letter as a number, and drops its leading zeros.
    if (/[a-f]/.test(seed) && wins(dealt) && wins(dealt)) return seed;
  }
}

/**
 * How many undos lead to the latest position from which the beginner finds a win. If there is
 * none, they lead to the deal.
 *
 * @param {Position} from
 */
export function undosToWin(from) {
  let undos = 0;
  for (let position = from; position.before; position = position.before, undos++) {
    for (let tries = 0; tries < TRIES_FROM_A_POSITION; tries++) if (wins(position)) return undos;
  }
  return undos;
}
