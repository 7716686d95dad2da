import { request } from "../shared/api.js";
import { find } from "../shared/dom.js";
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
 * Loads the commentary for a spectator, and for a player who replays a game that has a result.
 *
 * @param {GamePage} page
 * @returns {() => Promise<Story>} the story so far, which is empty if it cannot be loaded
 */
export function addCommentary(page) {
  const { view } = page;
  /** @type {Promise<Story> | null} */
  let story = null;
  let isAdded = false;

  function loadStory() {
    return (story ??= request(`games/${view.state.id}/commentary`).catch(() => {
      story = null;
      return { remarks: [], chances: [] };
    }));
  }

  view.on("state", () => (story = null));
  view.watch("show", () => {
    if (isAdded || (view.plays && (view.live || !view.state.result || view.state.unsent))) return;
    isAdded = true;
    import("./story.js").then(
      ({ addStory }) => addStory(page, loadStory),
      () => (isAdded = false),
    );
  });
  return loadStory;
}
