/** While nothing is live: the day's best moments, a deal of the bots, a whole game, and again. */

import { request } from "../shared/api.js";
import { format, gettext } from "../shared/i18n.js";
import { pause } from "../shared/time.js";
import { aborted, ENDING_MS, nameOf, runOpenTable } from "./tv-programmes.js";

const MOVE_MS = 900;
/** A clip gives time to take in its first board, each move, and each remark. */
const [OPENING_MS, CLIP_MOVE_MS, REMARK_MS] = [2200, 1300, 4200];
const TIMEOUT_MS = 15_000;

const PARTS = [runMoments, runBots, runReplay];
/** These outlast a live programme, so that the fillers go on where they were cut. */
let [part, replays] = [0, 0];
/** The moments of this round that have been shown. @type {Set<string>} */
const shown = new Set();

/** Runs the next part. It takes no time if it has nothing to show. @param {Slot} slot */
export async function runFillers(slot) {
  await Promise.race([PARTS[part](slot), aborted(slot.cut)]);
  // Only the moments are worth going back to, and only until all have been shown.
  if (slot.off.aborted || (slot.cut.aborted && PARTS[part] === runMoments)) return;
  shown.clear();
  part = slot.cut.aborted ? 0 : (part + 1) % PARTS.length;
}

/** @param {Slot} slot */
async function runMoments({ screen, cut }) {
  /** @type {{moments: Moment[]}} */
  const { moments } = await request("tv/moments", undefined, TIMEOUT_MS).catch(() => ({
    moments: [],
  }));
  for (const [index, moment] of moments.entries()) {
    const key = `${moment.game} ${moment.version}`;
    if (cut.aborted) return;
    if (shown.has(key)) continue;
    const place = { number: index + 1, count: moments.length };
    screen.showCaption({
      ...replayCaption(moment),
      what: format(gettext("Moment {number} of {count}"), place),
      note: gettext("Nothing is live just now. These are the best moments of the day."),
    });
    await playClip(screen, moment, cut);
    if (!cut.aborted) shown.add(key);
  }
}

/**
 * @param {TvScreen} screen
 * @param {Moment} moment
 * @param {AbortSignal} cut
 */
async function playClip(screen, { game: id, kind, frames, remarks }, cut) {
  screen.clearBoard();
  for (const [index, frame] of frames.entries()) {
    screen.showState({ ...frame, id, kind });
    const said = remarks.filter(({ version }) => version === frame.version);
    if (said.length) screen.commentary.hear(said);
    const isEdge = index === 0 || index === frames.length - 1;
    await pause(said.length ? REMARK_MS : isEdge ? OPENING_MS : CLIP_MOVE_MS);
    if (cut.aborted) return;
  }
}

/** @param {Slot} slot */
function runBots(slot) {
  return runOpenTable(slot, { oneDeal: true });
}

/** @param {Slot} slot */
async function runReplay({ screen, cut }) {
  /** @type {Filler | null} */
  const replay = await request(`tv/replay?turn=${replays++}`).catch(() => null);
  if (!replay) return;
  const story = await request(`games/${replay.game}/commentary`).catch(() => null);
  if (cut.aborted) return;
  screen.showCaption({
    ...replayCaption(replay),
    note: gettext("No live game to show just now. This is a good one from the last few days."),
  });
  screen.clearBoard();
  /** @type {GameRemark[]} */
  const remarks = story?.remarks ?? [];
  for (const [version, frame] of replay.frames.entries()) {
    screen.showState({ ...frame, id: replay.game, version, legal: [] });
    const said = remarks.filter((remark) => remark.version === version);
    if (said.length) screen.commentary.hear(said);
    await pause(said.length ? REMARK_MS : MOVE_MS);
    if (cut.aborted) return;
  }
  await pause(ENDING_MS);
}

/**
 * @param {Filler | Moment} replay
 * @returns {Caption}
 */
function replayCaption(replay) {
  return {
    programme: "replay",
    label: gettext("Replay"),
    who: nameOf(replay),
    player: replay.player,
    url: `/games/${replay.game}/`,
    action: gettext("Open this game"),
  };
}
