/** Two games on one deal, stepped through together. */

import { Board } from "../play/board/board.js";
import { cardName } from "../shared/cards.js";
import { find, onAction, readJson, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { boardInWords } from "../play/wording.js";

/** @type {{frames: (GameState & {cells: number[]})[][], parted: number | null}} */
const { frames, parted } = readJson("#boot");
/** @type {HTMLInputElement} */
const slider = find("#move");
const sides = [...document.querySelectorAll(".side")].map((element, index) => ({
  element,
  board: Board.create(find(".side-board", element)),
  own: frames[index],
}));

/** @type {(frame: GameState, cells: number[], before?: GameState) => string} */
function whatHappened(frame, cells, before) {
  if (!before) return "";
  const cards = cells.map((cell) => cardName(frame.board[cell] ?? before.board[cell] ?? ""));
  if (frame.lives !== before.lives)
    return format(gettext("Placed for a life: {cards}"), { cards: cards.join(", ") });
  const text = frame.board[cells[0]] ? gettext("Placed: {cards}") : gettext("Removed: {cards}");
  return format(text, { cards: cards.join(", ") });
}

function show() {
  const move = slider.valueAsNumber;
  for (const { element, board, own } of sides) {
    const at = Math.min(move, own.length - 1);
    const frame = own[at];
    board.show(frame);
    board.mark({ good: at === move ? frame.cells : [] });
    find(".side-board", element).ariaLabel = boardInWords(frame);
    const ended = format(gettext("It ended at move {move}."), { move: at });
    const caption = at < move ? ended : whatHappened(frame, frame.cells, own[at - 1]);
    setText(find(".caption", element), caption);
  }
  const text = move === parted ? gettext("Move {move}: here they part") : gettext("Move {move}");
  setText(find("#at"), format(text, { move }));
}

/** @param {number} by */
function step(by) {
  slider.valueAsNumber += by;
  show();
}

onAction("back", () => step(-1));
onAction("forward", () => step(1));
slider.addEventListener("input", show);
show();
