/** Draws the view's cards and highlights on a board, and lets the player move there. */

import { Board, findBoard } from "./board/board.js";
import { MARKS } from "./board/cells.js";
import { watchArrows, watchGestures } from "./board/gestures.js";
import { find } from "../shared/dom.js";
import { getPreference, watchPreference } from "../shared/preferences.js";
import { afterFrame } from "../shared/time.js";
import { MoveInput } from "./input.js";
import { costlyCells, isOver } from "./states.js";

/** @param {GameView} view */
export function attachBoard(view) {
  const { element: root } = view;
  const board = new Board(findBoard(root), find(".stock", root));
  const [removable, costsLife] = [".removable", ".costs-life"].map((it) => find(it, root).id);
  const input = new MoveInput(view, board, () => {
    afterFrame(highlight);
    // Picking up a card clears the last error message.
    if (typeof input.held === "number") view.say("");
  });

  function highlight() {
    const { shown, mayMove } = view;
    const legal = mayMove && getPreference("highlights") ? input.choices : [];
    const costly = costlyCells(shown);
    const choosing = (shown.phase === "clearing" && legal.length > 0) || costly.length > 0;
    board.mark({
      legal,
      costly,
      held: input.held === null ? [] : [input.held],
      target: input.target,
      queued: view.queued,
      hint: shown.hint ?? [],
      last: !mayMove && !isOver(shown) && shown.last?.type === "place" ? shown.last.cells : [],
      bad: losingSpots(shown),
      ...view.marks,
    });
    board.element.classList.toggle("is-choosing", choosing);
    root.classList.toggle("is-pausing", input.isPausing);
    for (const [spot, element] of board.spots) {
      element.ariaPressed = spot === input.held ? "true" : null;
      const isRemovable = spot !== "stock" && shown.board[spot] && legal.includes(spot);
      const description =
        spot !== "stock" && costly.includes(spot) ? costsLife : isRemovable && removable;
      if (description) element.setAttribute("aria-describedby", description);
      else element.removeAttribute("aria-describedby");
    }
  }

  view.on("cards", (state) => {
    board.move(state);
    root.classList.toggle("is-waiting", !view.settled);
  });
  view.watch("show", (state) => {
    board.show(state);
    root.dataset.phase = state.phase;
    root.dataset.reason = state.reason ?? "";
    root.dataset.version = String(state.version);
    root.classList.toggle("is-over", isOver(view.state));
    root.classList.toggle("is-past", !view.live);
    root.classList.toggle("is-playable", view.mayMove);
    root.classList.toggle("is-comparing", Boolean(view.marks.good));
    highlight();
  });
  watchPreference("highlights", highlight);
  watchGestures(board, input);
  watchArrows(board);
}

/**
 * What lost the game: the face card and the cards in its way, or the number cards that are stuck.
 *
 * @param {GameState} state
 * @returns {Spot[]}
 */
function losingSpots({ reason, card, board }) {
  const cells = [...board.keys()];
  if (reason === "no_place") return ["stock", ...cells.filter((cell) => MARKS[cell] === card?.[0])];
  return reason === "no_pairs" ? cells.filter((cell) => board[cell]?.[0] !== MARKS[cell]) : [];
}
