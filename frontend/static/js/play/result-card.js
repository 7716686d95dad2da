/** The card that says how the game has ended. It takes the place of the stock and the figures. */

import { drawCard } from "../shared/cards.js";
import { append, find, setText } from "../shared/dom.js";
import { drawLives } from "../shared/lives.js";
import { duration } from "../shared/time.js";
import { isOver } from "./states.js";
import { situation } from "./wording.js";

/**
 * Sets or replaces one of the chips that say what the result has changed.
 *
 * @param {string} key
 * @param {string} text if it is empty, the chip goes
 * @param {string} [href]
 */
export function showChange(key, text, href) {
  const list = find("#changes");
  const chip = list.querySelector(`[data-change="${key}"]`) ?? append(list, "li");
  if (!text) return chip.remove();
  chip.setAttribute("data-change", key);
  if (!href) return chip.replaceChildren(text);
  const link = chip.querySelector("a") ?? document.createElement("a");
  link.href = href;
  setText(link, text);
  if (!link.parentNode) chip.replaceChildren(link);
}

/** @param {GameView} view */
export function addResultCard(view) {
  const { element: root, options } = view;
  const [card, status] = [find("#result"), find(".game-status", root)];
  const [picture, verdict, score] = ["p", "h2", ".result-score"].map((it) => find(it, card));
  /** @type {ViewEvents["ending"] | undefined} */
  let ending;

  function draw() {
    const { state } = view;
    const isShown = isOver(state) && view.live;
    root.classList.toggle("shows-result", isShown);
    // The status line gives the reason, and so its remarks stay in sight.
    if (isShown && !card.contains(status)) verdict.after(status);
    if (!isShown && card.contains(status)) find("#board").before(status);
    const moment = isOver(state) && (state.result ? state.phase : "stuck");
    for (const part of root.querySelectorAll("[data-when]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-when") !== moment);
    }
    if (isShown) fill(state);
  }

  /** @param {GameState} state */
  function fill(state) {
    const { result } = state;
    const word = ending?.word ?? situation(state, view.plays, options)[0];
    setText(verdict, word);
    verdict.style.setProperty("--letters", String(word.length));
    card.classList.toggle("is-won", (ending?.tone ?? result?.outcome) === "won");
    if (ending?.pictures) picture.replaceChildren(...ending.pictures);
    else if (state.reason === "no_place" && state.card) drawCard(picture, state.card);
    else picture.replaceChildren();

    const { score: points, lives } = result ?? state;
    setText(find("b", score), String(points));
    drawLives(score, lives);
    // With lives, only a win's time counts.
    const hasTime = result && options.timed && (lives === null || result.outcome === "won");
    const time = hasTime ? duration(Math.floor(result.time_ms / 1000)) : "";
    setText(find('[data-meter="time"]', score), time);
  }

  view.watch("show", draw);
  view.on("ending", (given) => {
    ending = given;
    draw();
  });
}
