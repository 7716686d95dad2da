/** States, views without a page, and a clock that only tests move. */

import { afterEach, beforeEach, mock } from "node:test";
import { GameView } from "../../frontend/static/js/play/view.js";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.reset());
globalThis.requestAnimationFrame = (work) => setTimeout(work, 16);

/** Lets time pass, and with it whatever waits on timers or promises. */
export async function pass(ms = 0) {
  await new Promise(setImmediate);
  for (let passed = 0; passed < ms; passed++) {
    mock.timers.tick(1);
    await new Promise(setImmediate);
  }
}

/** A board from its rows, with `--` for an empty cell. Rows left out are empty. */
export function board(...rows) {
  const cards = rows.join(" ").split(" ");
  return Array.from({ length: 16 }, (_, cell) =>
    /^\w/.test(cards[cell] ?? "") ? cards[cell] : null,
  );
}

/** A new deal that begins with the four of diamonds, but for `changes`. */
export function placing(changes) {
  return {
    id: "game",
    version: 0,
    phase: "placing",
    reason: null,
    board: board(),
    card: "4D",
    stock: 52,
    removed: [],
    score: 0,
    lives: null,
    legal: [...board().keys()].map((cell) => [cell]),
    waiting: false,
    last: null,
    hint: null,
    rules: "classic",
    dangers: [],
    elapsed_ms: 0,
    result: null,
    ...changes,
  };
}

/** A full board with two tens and two pairs to remove, but for `changes`. */
export function clearing(changes) {
  return placing({
    version: 16,
    phase: "clearing",
    board: board("4D 8S TC AC", "JH TD 9H 5H", "JC 6C 7H JD", "7D QD 7S 8D"),
    card: null,
    stock: 36,
    legal: [[2], [5], [0, 9], [3, 6]],
    ...changes,
  });
}

/** A king that finds two kings, a seven and a four in the corners, but for `changes`. */
export function blocked(changes) {
  return placing({
    version: 8,
    rules: "lives",
    lives: 3,
    board: board("KS -- -- 7C", "-- 2H 9S --", "-- 6C 5D --", "4D -- -- KD"),
    card: "KH",
    stock: 44,
    legal: [[3], [12]],
    last: { type: "place", cells: [12] },
    ...changes,
  });
}

/** A player's view, with a record of what it sends and says. */
export function seat(state, config) {
  const [sent, said, ping] = [[], [], mock.fn()];
  const view = new GameView(null, { state, send: (action) => sent.push(action), ping, ...config });
  view.on("say", ({ text }) => said.push(text));
  const answer = (state) => view.receive({ type: "state", state });
  return { view, sent, said, ping, answer };
}
