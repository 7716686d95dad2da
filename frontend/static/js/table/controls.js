/** Undo, hint, giving up and starting anew, each after a question if it costs something. */

import { explainHint } from "../advice/hint.js";
import { enable, find, onAction } from "../dom.js";
import { gettext } from "../i18n.js";
import { ask } from "./dialogs.js";
import { isOver } from "./states.js";

/**
 * @param {Table} table
 * @param {boolean} helpCosts whether help ends a result that counts
 */
export function addControls(table, helpCosts) {
  /**
   * Takes help for the newest state, unless another has come while the player was asked.
   *
   * @param {"undo" | "hint"} type
   * @param {boolean} writesResult
   * @param {{title: string, confirm: string}} question
   */
  async function takeHelp(type, writesResult, question) {
    const { ranked, version } = table.state;
    const text = ranked
      ? gettext("That ends your ranked result at the present score. You can play on for fun.")
      : gettext("The game then counts as played with help. You can play on.");
    if (writesResult && helpCosts && !(await ask({ ...question, text }))) return;
    if (table.shown.version === version) table.act({ type });
  }

  function undo() {
    const question = { title: gettext("Take the move back?"), confirm: gettext("Undo") };
    if (table.state.undo) takeHelp("undo", table.state.undo === "assisted", question);
  }

  function hint() {
    const question = { title: gettext("Take a hint?"), confirm: gettext("Show the hint") };
    if (table.state.hint) explainHint(table);
    else if (!isOver(table.state)) takeHelp("hint", !table.state.result, question);
  }

  async function resign() {
    const agreed = await ask({
      title: gettext("Give up this game?"),
      text: gettext("It ends at the present score, and cannot be taken up again."),
      confirm: gettext("Give up"),
    });
    if (agreed && !isOver(table.state)) table.act({ type: "resign" });
  }

  async function startAnew() {
    /** @type {HTMLFormElement} */
    const newGame = find("#new-game");
    const replaces = new FormData(newGame).get("kind") === table.state.kind && !table.state.result;
    const question = {
      title: gettext("Start a new deal?"),
      text: replaces
        ? gettext("This game then counts as given up.")
        : gettext("This game is not over yet."),
      confirm: gettext("New deal"),
    };
    const underWay = table.shown.version > 0 && !isOver(table.state);
    if (!underWay || (await ask(question))) newGame.submit();
  }

  for (const [action, help] of Object.entries({ undo, hint })) {
    onAction(action, () => {
      table.resume();
      table.when(() => table.settled, help);
    });
  }
  onAction("resign", resign);
  onAction("new", startAnew);
  table.watch("show", () => {
    const open = !isOver(table.state);
    const undoable = table.state.undo !== null || !table.settled;
    enable({ undo: undoable, hint: open, resign: open }, table.element);
  });
}
