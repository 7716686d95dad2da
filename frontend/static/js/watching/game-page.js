import { isBlocked } from "../play/states.js";
import { find, setText } from "../shared/dom.js";
import { percent } from "../shared/i18n.js";
import { canReact, offerReactions } from "./reactions.js";

/** @param {GamePage} page */
export function addReactions({ view, send }) {
  const [button, menu] = [find("#react"), find("#reactions")];
  menu.addEventListener("beforetoggle", () => {
    const { x, width, bottom } = button.getBoundingClientRect();
    menu.style.setProperty("--centre", `${x + width / 2}px`);
    menu.style.setProperty("--top", `${bottom}px`);
  });
  view.on("reaction", offerReactions(send));
  view.watch("state", (state) => (button.hidden = view.plays || !canReact(state, view.options)));
}

/**
 * Shows spectators the chance to win. The player's own page has no such bar.
 *
 * @param {GameView} view
 * @returns {(moves: JudgedMove[]) => void} fills in the versions that the page was not there for
 */
export function addOdds(view) {
  const bar = document.getElementById("odds");
  /** @type {Map<number, number>} */
  const chances = new Map();
  /** A live game shows this until the next chance arrives. @type {number | undefined} */
  let latest;

  function draw() {
    if (!bar) return;
    const chance = view.live ? latest : chances.get(view.shown.version);
    for (const label of bar.querySelectorAll("small > span")) {
      label.toggleAttribute("hidden", label.matches(".if-blocked") !== isBlocked(view.shown));
    }
    bar.style.setProperty("--chance", String(chance ?? 0));
    setText(bar.lastElementChild ?? bar, chance === undefined ? "–" : percent(chance));
  }

  view.on("odds", ({ version, chance }) => {
    chances.set(version, (latest = chance));
    draw();
  });
  view.watch("show", draw);
  return (moves) => {
    for (const { version, before, after } of moves) {
      chances.set(version - 1, before).set(version, after);
    }
    draw();
  };
}
