/** What a game did for its player. The server works that out within seconds of the result. */

import { append, find } from "../dom.js";
import { format, gettext, language, wholePercent } from "../i18n.js";
import { pause } from "../time.js";
import { request } from "./api.js";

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
  const line = find("#progress");
  line.replaceChildren();
  if (accuracy !== null) {
    const share = wholePercent.format(accuracy);
    append(line, "span", { textContent: format(gettext("Accuracy {share}"), { share }) });
  }
  if (skill === null) return;
  line.append(" ");
  const values = { skill: tenths.format(skill), change: signed.format(change) };
  const textContent = format(gettext("Skill {skill} ({change})"), values);
  append(line, "a", { textContent }).setAttribute("href", "/leaderboard/");
}
