/** The puzzles' page. The player's one move goes to the server as the answer. */

import { hintReason } from "../play/hint.js";
import { cardName } from "../shared/cards.js";
import { find, onAction, readJson, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { request } from "../shared/api.js";
import { addTracker } from "../play/meters.js";
import { addShortcuts } from "../play/shortcuts.js";
import { cellsOf } from "../play/states.js";
import { createGameView } from "../play/view.js";
import { betterMove, hideSolution, showSolution } from "./solution.js";

/** @type {{first: Question | null, theme: string | null}} */
const { first, theme } = readJson("#boot");
const task = find("#task");
/** Each new state gets a higher version, so that the view takes its move as answered. */
let version = 0;
let busy = false;

const nothing = { id: "", board: Array(16).fill(null), card: null, removed: [], legal: [] };
const view = createGameView(find("#puzzle"), {
  state: stateOf({ ...nothing, phase: "won", rated: false }),
  send: (action) => oneAtATime(() => answer(cellsOf(action))),
});

/** @param {Question} question */
function stateOf(question) {
  const stock = 52 - question.board.filter(Boolean).length - question.removed.length;
  const plain = { rules: "classic", lives: null, dangers: [], last: null, reason: null };
  const state = { ...question, ...plain, stock, version: (version += 2) };
  return /** @type {GameState} */ (/** @type {unknown} */ (state));
}

/** Skips `work` while a request is running. @param {() => Promise<void>} work */
async function oneAtATime(work) {
  if (busy) return;
  busy = true;
  await work().finally(() => (busy = false));
}

/** @type {(word: string, sentence: string, tone?: string) => void} */
function showTask(word, sentence, tone = "") {
  setText(find("b", task), word);
  setText(find("span", task), sentence);
  task.dataset.tone = tone;
}

/** @param {Question} question */
function showQuestion(question) {
  // After today's puzzle come those that fit the player's rating.
  const query = theme && (theme !== "daily" || !view.state.id) ? location.search : "";
  if (theme === "daily" && !query) return location.assign(`/puzzles/${question.id}/`);
  history.replaceState(null, "", `/puzzles/${question.id}/${query}`);
  const hadFocus = find("#puzzle-actions").contains(document.activeElement);
  const isOwnMistake = question.id.includes("-");
  find("#puzzle-actions").hidden = question.rated || isOwnMistake;
  hideSolution(view);
  view.receive({ type: "state", state: stateOf(question) });
  const { card, rated } = question;
  const word = card
    ? format(gettext("Where does the {card} go?"), { card: cardName(card) })
    : gettext("Which pair do you remove?");
  if (rated) showTask(word, "");
  else if (isOwnMistake) showTask(word, gettext("This one is not rated."));
  else showTask(word, gettext("You have answered this one before."));
  if (hadFocus) view.cursor.focus({ preventScroll: true });
}

async function next() {
  const wanted = theme === "daily" && view.state.id ? null : theme;
  try {
    showQuestion(await request("puzzles", { theme: wanted }));
    view.element.classList.remove("is-empty");
  } catch (error) {
    const { message, cause } = /** @type {Error & {cause?: Refusal}} */ (error);
    const isFinal = cause?.code === "not_found" || cause?.code === "forbidden";
    view.element.classList.toggle("is-empty", isFinal || !view.state.id);
    if (isFinal) hideSolution(view);
    find("#puzzle-actions").hidden = isFinal;
    showTask("", message);
  }
}

/** @param {number[]} cells */
async function answer(cells) {
  const asked = view.state;
  /** @type {Solved | Error} */
  const solved = await request(`puzzles/${asked.id}/answer`, { cells }).catch((error) => error);
  view.receive({ type: "state", state: { ...asked, version: (version += 2) } });
  if (solved instanceof Error) return view.say(solved.message, "wrong");
  showSolution(view, cells, solved);
  const word = solved.correct ? gettext("Right!") : gettext("Not the best.");
  // The theme's heading already names its rule.
  const why = solved.why.rule === theme ? { ...solved.why, rule: undefined } : solved.why;
  const [reason, better] = [hintReason(why), betterMove(asked, cells, solved)];
  // The reason refers to the move that is named before it.
  if (solved.correct) showTask(word, `${reason} ${better}`.trim());
  else showTask(word, `${better} ${reason}`, "wrong");
  find("#puzzle-actions").hidden = false;
}

addTracker(view);
addShortcuts(view);
view.on("say", ({ text }) => text && setText(find("span", task), text));
onAction("next", () => oneAtATime(next));
if (first) showQuestion(first);
else oneAtATime(next);
