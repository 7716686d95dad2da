import { find } from "../shared/dom.js";

/** Offers a player's result as a challenge. @param {GameView} view */
export function addChallengeLink(view) {
  const url = `${location.origin}/challenges/${view.state.id}/`;
  find("#challenge-link").setAttribute("value", url);
  find("#to-answers").setAttribute("href", url);
  view.watch("state", ({ seed, result, unsent }) => {
    const canSend = view.plays && result && !unsent && (seed ?? view.options.challenge_before_seed);
    find("#share-challenge").hidden = !canSend;
  });
}
