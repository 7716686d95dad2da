/** Builds the states of a relaxed game that the browser keeps, as `play/states.py` would. */

import { dangers, risk } from "./coach.js";
import { after, canUndo, faceUp, legalMoves, score, start } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */

/**
 * The position of each version, from the deal on. Throws if an action is illegal.
 *
 * @param {KeptGame} game
 */
export function positionsOf({ id, seed, rules, actions }) {
  const positions = [start(seed, rules)];
  for (const [version, [type, cells]] of actions.entries()) {
    const next = after(positions[version], type, cells);
    if (!next) throw new Error(`Action ${version + 1} of game ${id} is illegal: ${type} ${cells}`);
    positions.push(next);
  }
  return positions;
}

/**
 * @param {KeptGame} game
 * @param {Position[]} positions those of `positionsOf`, up to `version` at least
 * @param {number} version
 * @returns {GameState & {race: null, tournament: null}}
 */
export function stateOf(game, positions, version) {
  const position = positions[version];
  const actions = game.actions.slice(0, version);
  const last = version ? lastOf(actions[version - 1], positions[version - 1], position) : null;
  const hint = last?.type === "hint" ? last.cells : null;
  const result = resultOf(actions, positions);
  const chance = risk(position);
  return {
    id: game.id,
    version,
    kind: "relaxed",
    rules: position.rules,
    player: null,
    phase: position.phase,
    reason: position.reason,
    board: [...position.board],
    card: faceUp(position),
    stock: position.stock.length,
    removed: [...position.removed],
    score: score(position),
    lives: position.lives,
    legal: legalMoves(position),
    waiting: false,
    last,
    hint,
    hint_why: (hint && actions[version - 1][3]) ?? null,
    risk: chance && rounded(chance),
    // A hint can see the stock, so it knows better than a warning.
    dangers: dangers(position).filter(({ cells }) => String(cells) !== String(hint)),
    undo: canUndo(position) ? "free" : null,
    seed: game.seed,
    seal: null,
    elapsed_ms: result ? result.time_ms : clockMs(actions),
    result,
    ranked: false,
    bot: false,
    audience: game.audience?.invited ?? false,
    day: null,
    race: null,
    tournament: null,
    ahead: 0,
  };
}

/** @param {KeptGame} game */
export function presentState(game) {
  return stateOf(game, positionsOf(game), game.actions.length);
}

/**
 * @param {KeptAction} action
 * @param {Position} before
 * @param {Position} position
 */
function lastOf([type, advised], before, position) {
  const { move } = position;
  const cells = { place: move, remove: move, undo: before.move, hint: advised, resign: [] }[type];
  return { type, cells };
}

/**
 * The first win or giving up is the result. One can go on after accepting a loss, but for fun.
 *
 * @param {KeptAction[]} actions
 * @param {Position[]} positions
 * @returns {GameResult | null}
 */
function resultOf(actions, positions) {
  const version =
    actions.findIndex(([type], at) => type === "resign" || positions[at + 1].phase === "won") + 1;
  if (!version) return null;
  const end = positions[version];
  return {
    outcome: end.phase === "won" ? "won" : end.reason === "resigned" ? "resigned" : "lost",
    score: score(end),
    lives: end.lives,
    time_ms: clockMs(actions.slice(0, version)),
  };
}

/**
 * The time from the first move to the last action. A clock that was set back takes none away.
 *
 * @param {KeptAction[]} actions
 */
function clockMs(actions) {
  const firstMove = actions.findIndex(([type]) => type === "place");
  const times = firstMove < 0 ? [] : actions.slice(firstMove).map(([, , at]) => at);
  return times.slice(1).reduce((sum, at, before) => sum + Math.max(0, at - times[before]), 0);
}

/** To four places, with halves going to the even digit as in Python. @param {number} share */
function rounded(share) {
  const scaled = share * 1e4;
  return (scaled % 1 === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled)) / 1e4;
}
