/** What can be done with an earlier position: compare moves, try again, or watch it being won. */

import { format, gettext } from "../i18n.js";
import { find } from "../table/dom.js";
import { stateAt } from "../table/history.js";
import { table } from "../table/table.js";
import { percent } from "./percent.js";
import { request } from "./server.js";
import { better } from "./verdict.js";

const STEP_MS = 550;
const root = find("#table");
let timer = 0;

/** On a phone the panel lies below the board. */
function revealBoard() {
  root.scrollTo({ top: 0 });
}

/** @param {unknown} error */
function complain(error) {
  revealBoard();
  table.say(error instanceof Error ? error.message : String(error), "wrong");
}

/** @param {number} version */
async function earlier(version) {
  const state = await stateAt(version);
  if (!state) complain(gettext("The earlier moves could not be loaded."));
  return state;
}

/**
 * Shows the board before a move, with the better move beside it if there was one.
 *
 * @param {JudgedMove} move
 */
export async function showMove(move) {
  const state = await earlier(move.version - 1);
  if (!state) return;
  revealBoard();
  const values = { number: move.version, chance: percent(move.chance), best: percent(move.before) };
  if (values.chance === values.best) {
    table.preview(state, { last: move.cells });
    return table.say(format(gettext("Move {number} left a chance of {chance}."), values));
  }
  const bad = move.cells.filter((cell) => !move.best.includes(cell));
  table.preview(state, { good: move.best, bad, hint: [], last: [] });
  const sentence = gettext("{chance} instead of {best}: {advice}");
  table.say(format(sentence, { ...values, advice: better(move) }));
}

/** @param {number} version */
export async function tryAgain(version) {
  await request("practice", { version }).then(
    ({ id }) => location.assign(`/games/${id}/`),
    complain,
  );
}

/**
 * Plays the solver's line on the board, until anything else is shown.
 *
 * @param {number} version
 */
export async function showWin(version) {
  const [start, solution] = await Promise.all([
    earlier(version),
    request(`solution?version=${version}`).catch(complain),
  ]);
  if (!start || !solution) return;
  revealBoard();
  if (!solution.steps) return table.say(gettext("From here on, nothing could have won."));
  table.preview(start);
  table.say(gettext("This is how it is won, knowing the stock."));

  /** @type {Partial<GameState>[]} */
  const steps = solution.steps;
  // Versions beyond the game's own tell the page that these moves were never made.
  let shown = start;
  const advance = (/** @type {number} */ index) => {
    if (table.shown !== shown || index === steps.length) return;
    const beyond = table.state.version + 1 + index;
    shown = { ...start, ...steps[index], version: beyond, hint: null, hint_why: null, risk: null };
    table.preview(shown);
    timer = setTimeout(advance, STEP_MS, index + 1);
  };
  clearTimeout(timer);
  timer = setTimeout(advance, 3 * STEP_MS, 0);
}

table.on("show", () => root.classList.toggle("is-comparing", Boolean(table.marks.good)));
