/** The buttons for undo, hint, giving up and a new deal. Each asks first if it costs something. */

import { explainHint } from "./hint.js";
import { enable, find, onAction, submit } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { ask as askPlayer, openQuestion } from "../shared/ask.js";
import { hasNeededALife, isOver } from "./states.js";

/**
 * @param {GameView} view
 * @param {{helpCosts: boolean, forSkill: boolean}} costs whether help ends a result, and whether
 *   that counts for the player's skill
 * @param {() => void} [takeHint]
 */
export function addControls(
  view,
  { helpCosts, forSkill },
  takeHint = () => view.act({ type: "hint" }),
) {
  let askedAt = 0;

  /**
   * @param {Parameters<typeof askPlayer>[0]} question
   * @param {boolean} [stops] whether a yes ends the play that counts
   */
  function ask(question, stops = !view.state.result) {
    askedAt = view.state.version + view.unanswered.length;
    const skillNote = gettext(
      "While there is a chance, stopping counts as a mistake for your skill.",
    );
    // Skill judges a game only until it needs a life.
    const isJudged = forSkill && !hasNeededALife(view.state);
    const text = stops && isJudged ? `${question.text} ${skillNote}` : question.text;
    return askPlayer({ ...question, text });
  }

  /**
   * Sends an undo or a hint, unless the game has moved on while the player was asked.
   *
   * @param {"undo" | "hint"} type
   * @param {boolean} writesResult
   * @param {{title: string, confirm: string}} question
   */
  async function useHelp(type, writesResult, question) {
    const { ranked, version, score } = view.state;
    const sentence = ranked
      ? gettext(
          "Your ranked result is then {score} of 52, whatever follows. You can play on for fun.",
        )
      : gettext("The result is then {score} of 52, with help. You can play on for fun.");
    const text = format(sentence, { score });
    if (writesResult && helpCosts && !(await ask({ ...question, text }))) return;
    if (view.shown.version !== version) return;
    if (type === "hint") takeHint();
    else view.act({ type });
  }

  function undo() {
    const question = { title: gettext("Take the move back?"), confirm: gettext("Undo") };
    if (view.state.undo) useHelp("undo", view.state.undo === "assisted", question);
  }

  function hint() {
    const question = { title: gettext("Take a hint?"), confirm: gettext("Show the hint") };
    if (view.state.hint) explainHint(view);
    else if (!isOver(view.state)) useHelp("hint", !view.state.result, question);
  }

  async function resign() {
    const { result } = view.state;
    const sentence = result
      ? gettext("Its result stays {score} of 52, and it cannot be taken up again.")
      : gettext("It ends at {score} of 52, and cannot be taken up again.");
    const agreed = await ask({
      title: gettext("Give up this game?"),
      text: format(sentence, { score: (result ?? view.shown).score }),
      confirm: gettext("Give up"),
    });
    if (agreed && !isOver(view.state)) view.act({ type: "resign" });
  }

  async function startNewDeal() {
    /** @type {HTMLFormElement} */
    const newGame = find("#new-game");
    const { kind, result, score } = view.state;
    const replaces = new FormData(newGame).get("kind") === kind && !result;
    const ending = isOver(view.state)
      ? gettext("This game then counts as lost, at {score} of 52. You could still save it.")
      : gettext("This game then counts as given up, at {score} of 52.");
    const question = {
      title: gettext("Start a new deal?"),
      text: replaces ? format(ending, { score }) : gettext("This game is not over yet."),
      confirm: gettext("New deal"),
    };
    // A lost game has no result while the loss can be undone.
    const isInProgress = view.shown.version > 0 && !(isOver(view.state) && result);
    // The server asks about any other game that this would end.
    if (!isInProgress) newGame.requestSubmit();
    else if (await ask(question, replaces)) submit(newGame, { give_up: view.state.id });
  }

  for (const [action, help] of Object.entries({ undo, hint })) {
    onAction(action, () => {
      view.resume();
      view.when(() => view.settled, help);
    });
  }
  view.on("state", ({ version }) => {
    const question = openQuestion();
    // Another tab has moved, so the question may name the wrong score.
    if (question && version > askedAt) {
      question.close();
      view.say(gettext("The game has moved on in the meantime."));
    }
  });
  onAction("resign", resign);
  onAction("new", startNewDeal);
  view.watch("show", () => {
    const open = !isOver(view.state);
    const undoable = view.state.undo !== null || !view.settled;
    enable({ undo: undoable, hint: open, resign: open }, view.element);
  });
}
