/** Shows how a game changed its player's skill. The server needs a few seconds for that. */

import { showChange } from "../play/result-card.js";
import { format, gettext, language, wholePercent } from "../shared/i18n.js";
import { pause } from "../shared/time.js";
import { request } from "../shared/api.js";

const WAITS_MS = [0, 600, 600, 1000, 2000, 4000, 8000, 15_000, 30_000];
const tenths = new Intl.NumberFormat(language, { minimumFractionDigits: 1 });
const signed = new Intl.NumberFormat(language, { minimumFractionDigits: 1, signDisplay: "always" });

/** @param {string} id */
export async function showProgress(id) {
  for (const ms of WAITS_MS) {
    await pause(ms);
    const progress = await request(`games/${id}/skill`).catch(() => null);
    if (progress && !progress.pending) return show(progress);
  }
}

/** @param {{accuracy: number | null, skill: number | null, change: number}} progress */
function show({ accuracy, skill, change }) {
  if (accuracy !== null)
    showChange("accuracy", `${gettext("Accuracy")} ${wholePercent.format(accuracy)}`);
  if (skill === null) return;
  const values = { skill: tenths.format(skill), change: signed.format(change) };
  showChange("skill", format(gettext("Skill {skill} ({change})"), values));
}
