/** Steps, scrubs and plays through the game's versions, also while it goes on. */

import { format, gettext } from "../i18n.js";
import { enable, find, onAction, setText } from "./dom.js";
import { stateAt } from "./history.js";
import { isOver, table } from "./table.js";

const SPEEDS = [1, 2, 4, 0.5];
/** A replay keeps the player's rhythm, but neither blurs nor stalls. */
const [SHORTEST_MS, LONGEST_MS] = [400, 1500];

/** @type {HTMLInputElement} */
const scrubber = find("#scrubber");
const toggle = find('[data-action="play"]');

let speed = 1;
let playing = false;
let timer = 0;
/** The version asked for last, while it is being fetched. */
let wanted = /** @type {number | null} */ (null);
/** The last state that this module showed: any other preview pauses the replay. */
let own = /** @type {GameState | null} */ (null);

function position() {
  return wanted ?? Math.min(table.shown.version, table.state.version);
}

/** @param {number} version */
async function seek(version) {
  clearTimeout(timer);
  if (version >= table.state.version) return goLive();
  const target = (wanted = Math.max(0, version));
  const state = await stateAt(target);
  if (wanted !== target) return;
  wanted = null;
  if (!state) {
    pause();
    return table.say(gettext("The earlier moves could not be loaded."), "wrong");
  }
  own = state;
  table.preview(state);
  if (playing) advanceFrom(state);
}

/** @param {GameState} state */
async function advanceFrom(state) {
  const next = await stateAt(state.version + 1);
  if (!playing || table.shown !== state) return;
  const thought = (next?.elapsed_ms ?? 0) - state.elapsed_ms;
  const delay = Math.min(Math.max(thought, SHORTEST_MS), LONGEST_MS) / speed;
  clearTimeout(timer);
  timer = setTimeout(() => seek(state.version + 1), delay);
}

function goLive() {
  wanted = null;
  pause();
  table.resume();
}

function pause() {
  clearTimeout(timer);
  playing = false;
  draw();
}

function play() {
  playing = true;
  seek(table.live ? 0 : position());
}

/** @param {number} version */
function stepTo(version) {
  pause();
  seek(version);
}

function draw() {
  const [move, moves] = [position(), table.state.version];
  scrubber.max = String(moves);
  scrubber.value = String(move);
  scrubber.ariaValueText = format(gettext("Move {move} of {moves}"), { move, moves });
  toggle.classList.toggle("is-playing", playing);
  toggle.title = toggle.ariaLabel = playing ? gettext("Pause") : gettext("Play the replay");
  setText(find("#speed"), format("{speed}×", { speed }));
  const end = table.plays
    ? gettext("Back")
    : isOver(table.state)
      ? gettext("End")
      : gettext("Live");
  setText(find('[data-action="live"]'), end);
  enable("back", move > 0);
  enable("forward", !table.live);
  enable("play", moves > 0);
  enable("live", !table.live);
}

table.on("show", (state) => (playing && wanted === null && state !== own ? pause() : draw()));
scrubber.addEventListener("input", () => stepTo(scrubber.valueAsNumber));
onAction("back", () => stepTo(position() - 1));
onAction("forward", () => stepTo(position() + 1));
onAction("play", () => (playing ? pause() : play()));
onAction("replay", play);
onAction("live", goLive);
onAction("speed", () => {
  speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
  draw();
});
