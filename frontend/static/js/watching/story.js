/** Adds the commentary to a game's page, and for a spectator the odds and the guessing. */

import { find } from "../shared/dom.js";
import { findBoard } from "../play/board/board.js";
import { isOver } from "../play/states.js";
import { Commentary, READING_MS } from "./commentary.js";
import { Guessing } from "./guessing.js";
import { Odds } from "./odds.js";

/**
 * @param {GamePage} page
 * @param {() => Promise<Story>} loadStory
 */
export function addStory({ view, replay, send }, loadStory) {
  const board = findBoard(view.element);
  const commentary = new Commentary(find(".commentary"), board);
  const oddsLine = document.getElementById("odds");
  const odds = oddsLine && new Odds(oddsLine, view);
  const mayGuess = !view.plays && !view.element.matches(".is-bare");
  const guessing = mayGuess ? new Guessing(view.element, board, send) : null;
  const { version: opened } = view.state;

  async function catchUp() {
    const story = await loadStory();
    commentary.hear(story.remarks);
    odds?.add(story);
    replay.readingMs = (version) =>
      READING_MS * story.remarks.filter((remark) => remark.version === version).length;
  }

  let before = /** @type {GameState | null} */ (null);
  let wasLive = view.live;
  view.watch("show", (shown) => {
    // A game that was over already opens on its result, and its player hears nothing while playing.
    const isOld = isOver(shown) && shown.version === opened;
    const isSilent = shown.demo || view.marks.good || (view.live && (view.plays || isOld));
    const hasJumped = view.live !== wasLive || (!view.live && shown !== before);
    if (isSilent || hasJumped) commentary.clear();
    if (!isSilent) commentary.showState(shown);
    guessing?.showState(view.live && !view.idle ? shown : null);
    if (wasLive && !view.live) catchUp();
    [before, wasLive] = [shown, view.live];
  });
  view.on("commentary", ({ remarks }) => {
    commentary.hear(remarks);
    odds?.add({ remarks });
  });
  view.on("guesses", (choices) => guessing?.reveal(choices));
  catchUp();
}
