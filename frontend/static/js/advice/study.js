/** What can be done with an earlier position: compare moves, try again, or watch it being won. */

import { format, gettext } from "../i18n.js";
import { request } from "../table/api.js";
import { percent } from "./percent.js";
import { better } from "./verdict.js";

const STEP_MS = 550;

/**
 * @param {Table} table
 * @param {StateAt} stateAt
 */
export function createStudy(table, stateAt) {
  const route = `games/${table.state.id}`;
  /** On a phone the panel lies below the board. */
  const revealBoard = () => table.element.scrollTo({ top: 0 });
  let timer = 0;

  /** @param {{message: string}} error */
  function complain({ message }) {
    revealBoard();
    table.say(message, "wrong");
  }

  /** @param {number} version */
  async function earlier(version) {
    const state = await stateAt(version);
    if (!state) complain({ message: gettext("The earlier moves could not be loaded.") });
    return state;
  }

  /**
   * Shows the board before a move, with the better move beside it if there was one.
   *
   * @param {JudgedMove} move
   */
  async function showMove(move) {
    const state = await earlier(move.version - 1);
    if (!state) return;
    revealBoard();
    const values = {
      number: move.version,
      chance: percent(move.chance),
      best: percent(move.before),
    };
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
  async function tryAgain(version) {
    const game = await request(`${route}/practice`, { version }).catch(complain);
    if (game) location.assign(`/games/${game.id}/`);
  }

  /**
   * Plays the solver's line on the board, until anything else is shown.
   *
   * @param {number} version
   */
  async function showWin(version) {
    const [start, solution] = await Promise.all([
      earlier(version),
      request(`${route}/solution?version=${version}`).catch(complain),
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
      shown = {
        ...start,
        ...steps[index],
        version: beyond,
        hint: null,
        hint_why: null,
        risk: null,
      };
      table.preview(shown);
      timer = setTimeout(advance, STEP_MS, index + 1);
    };
    clearTimeout(timer);
    timer = setTimeout(advance, 3 * STEP_MS, 0);
  }

  return { showMove, tryAgain, showWin };
}
