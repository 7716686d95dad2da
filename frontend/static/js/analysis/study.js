/** In an earlier position, the player can compare moves, try again, or watch a win. */

import { find, submit } from "../shared/dom.js";
import { format, gettext, percent } from "../shared/i18n.js";
import { request } from "../shared/api.js";
import { ask } from "../shared/ask.js";
import { better } from "./verdict.js";

/**
 * @param {GameView} view
 * @param {StateAt} stateAt
 * @param {Replay} replay
 */
export function createStudy(view, stateAt, replay) {
  const route = `games/${view.state.id}`;
  /** On a phone the panel lies below the board. */
  const revealBoard = () => view.element.scrollTo({ top: 0 });

  /** @param {{message: string}} error */
  function showError({ message }) {
    revealBoard();
    view.say(message, "wrong");
  }

  /** @param {number} version */
  async function earlier(version) {
    const state = await stateAt(version);
    if (!state) showError({ message: gettext("The earlier moves could not be loaded.") });
    return state;
  }

  /** The state of a version, and how to win from there. @param {number} version */
  function solve(version) {
    const solution = request(`${route}/solution?version=${version}`).catch(showError);
    return Promise.all([earlier(version), solution]);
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
      view.preview(state, { last: move.cells });
      return view.say(format(gettext("Move {number} left a chance of {chance}."), values));
    }
    const bad = move.cells.filter((cell) => !move.best.includes(cell));
    view.preview(state, { good: move.best, bad, hint: [], last: [] });
    const sentence = gettext("{chance} instead of {best}: {advice}");
    view.say(format(sentence, { ...values, advice: better(move, state) }));
  }

  /** Asks first if there is nothing left to win. @param {number} version */
  async function tryAgain(version) {
    const [start, solution] = await solve(version);
    if (!start || !solution) return;
    const question = {
      title: gettext("This position cannot be won"),
      text: gettext("From here on, nothing could have won. You can still play for a higher score."),
      confirm: gettext("Play it anyway"),
    };
    // A solution spends no life, so with lives left there can be a win without one.
    if (solution.steps || start.lives || (await ask(question)))
      submit(find("#practise"), { version: String(version) });
  }

  /** Plays the solver's line on the board, until anything else is shown. @param {number} version */
  async function showWin(version) {
    const [start, solution] = await solve(version);
    if (!start || !solution) return;
    revealBoard();
    if (!solution.steps) {
      return view.say(
        start.lives
          ? gettext("From here on, nothing could have won without losing a life.")
          : gettext("From here on, nothing could have won."),
      );
    }
    const plain = { ...start, hint: null, hint_why: null, risk: null, result: null };
    replay.demonstrate([{}, ...solution.steps].map((step) => ({ ...plain, ...step })));
  }

  return { showMove, tryAgain, showWin };
}
