import { find, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { duration } from "../shared/time.js";
import { request } from "../shared/api.js";
import { isForFun } from "./states.js";

/**
 * What a result brings: its rank, what it did for the player's skill, and the ways to go on.
 *
 * @param {GameView} view
 * @param {boolean} forSkill
 */
export function addResult(view, forSkill) {
  /** @type {HTMLAnchorElement} */
  const link = find("#rank");
  /** The state for which the rank was last asked. Showing a seed opens that deal's leaderboard. */
  let asked = "";
  let before = view.state;

  view.on("state", (state) => {
    const lossTakenBack = before.result && !isForFun(before) && isForFun(state);
    before = state;
    if (!view.plays || !lossTakenBack || !state.result) return;
    const sentence = gettext("Your result stays {score} of 52. From here on you play for fun.");
    view.say(format(sentence, { score: state.result.score }), "info", { brief: true });
  });

  view.watch("state", async (state) => {
    const { id, result, seed } = state;
    view.element.classList.toggle("has-result", result !== null);
    find("#counts").hidden = !isForFun(state);
    if (result) {
      const values = { score: result.score, time: duration(Math.floor(result.time_ms / 1000)) };
      const sentence =
        result.outcome === "lost"
          ? gettext("Result: lost, with {score} of 52 in {time}")
          : gettext("Result: {score} of 52 in {time}, with help");
      setText(find("#counts"), format(sentence, values));
    }
    document.getElementById("skill-later")?.toggleAttribute("hidden", seed !== null);
    find("#same-deal").hidden = seed === null;
    /** @type {HTMLInputElement} */ (find('#same-deal [name="seed"]')).value = seed ?? "";

    const question = JSON.stringify([result, seed]);
    if (!result || question === asked) return;
    asked = question;
    const isJudged = seed !== null && state.player && !view.element.matches(".is-forgiving");
    if (isJudged) import("../leaderboards/skill.js").then((it) => it.showProgress(id));
    const standing = await request(`games/${id}/standing`).catch(() => null);
    // The next state asks again, and a new connection always brings one.
    if (!standing) return void (asked = "");
    const { rank, url } = standing;
    // Who has won most says little, so where the skill has moved it takes the rank's place.
    link.hidden = rank === null || (forSkill && seed !== null && state.day === null);
    // A race's results reach the leaderboards when it is over.
    find("#unranked").hidden = rank !== null || (state.race !== null && seed === null);
    if (rank === null) return;
    link.href = url;
    link.textContent = format(gettext("Rank {rank} on the table"), { rank });
  });
}
