/** The chips on the result card: a rank, the skill, and for the game's player their good news. */

import { showChange } from "../play/result-card.js";
import { request } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { format, gettext, language, wholePercent } from "../shared/i18n.js";
import { pause } from "../shared/time.js";

/** The server needs a few seconds to review a game. */
const WAITS_MS = [0, 600, 600, 1000, 2000, 4000, 8000, 15_000, 30_000];
const MOST_CHIPS = 4;
/** If there are more, these go, in this order. */
const DISPENSABLE = ["accuracy", "wins", "streak", "best"];
const tenths = new Intl.NumberFormat(language, { minimumFractionDigits: 1 });
const signed = new Intl.NumberFormat(language, { minimumFractionDigits: 1, signDisplay: "always" });

/**
 * @param {GamePage} page
 * @param {GameState} state
 * @param {{rank: number | null, url: string}} standing
 */
export async function showChanges({ view, forSkill }, { id, seed, player }, { rank, url }) {
  const showsSkillInstead = forSkill && seed !== null;
  const text = format(gettext("Rank {rank} on the leaderboard"), { rank: rank ?? "" });
  find("#unranked").hidden = rank !== null;
  showChange("rank", rank === null || showsSkillInstead ? "" : text, url);
  if (view.plays) await showGoodNews(id);
  if (seed === null || !player || !view.options.shows_accuracy) return;
  // Only a skill that has risen can have reached a tier.
  if ((await showSkill(id)) > 0 && view.plays) await showGoodNews(id);
}

/** @param {string} id */
async function showGoodNews(id) {
  const answer = await request(`games/${id}/changes`).catch(() => null);
  for (const { key, text } of answer?.changes ?? []) showChange(key, text);
  makeRoom();
}

/** Resolves to the change of the skill. @param {string} id */
async function showSkill(id) {
  for (const ms of WAITS_MS) {
    await pause(ms);
    const progress = await request(`games/${id}/skill`).catch(() => null);
    if (!progress || progress.pending) continue;
    const { accuracy, skill, change } = progress;
    if (skill !== null) {
      const values = { skill: tenths.format(skill), change: signed.format(change) };
      showChange("skill", format(gettext("Skill {skill} ({change})"), values));
    }
    if (accuracy !== null) {
      showChange("accuracy", `${gettext("Accuracy")} ${wholePercent.format(accuracy)}`);
    }
    makeRoom();
    return change ?? 0;
  }
  return 0;
}

function makeRoom() {
  const count = () => document.querySelectorAll("#changes > :not([hidden])").length;
  for (const key of DISPENSABLE) if (count() > MOST_CHIPS) showChange(key, "");
}
