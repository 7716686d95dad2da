import { showChange } from "../play/result-card.js";
import { request } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";

/** Shows a result's rank, and what it did for the player's skill. @param {GamePage} page */
export function addRank({ view, forSkill }) {
  /** The result and seed of the last request. Once a seed is shown, the rank can change. */
  let asked = "";

  view.watch("state", async ({ id, result, seed, player, unsent }) => {
    const key = JSON.stringify([result, seed]);
    if (!result || unsent || key === asked) return;
    asked = key;
    if (seed !== null && player && view.options.shows_accuracy) {
      import("./skill.js").then(({ showProgress }) => showProgress(id));
    }
    const standing = await request(`games/${id}/standing`).catch(() => null);
    // After a failure, the next state tries again.
    if (!standing) return void (asked = "");
    const { rank, url } = standing;
    const showsSkillInstead = forSkill && seed !== null;
    find("#unranked").hidden = rank !== null;
    const text = format(gettext("Rank {rank} on the leaderboard"), { rank });
    showChange("rank", rank === null || showsSkillInstead ? "" : text, url);
  });
}
