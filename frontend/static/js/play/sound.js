/** Plays short synthesised sounds, if the player has switched them on. */

import { getPreference } from "../shared/preferences.js";
import { costALife, isBlocked } from "./states.js";

/** Pitches in hertz, played one after the other. @type {Record<string, number[]>} */
const TUNES = {
  place: [196],
  remove: [523, 784],
  undo: [262, 196],
  blocked: [311, 311],
  life: [440, 349, 294],
  turn: [587],
  tick: [880],
  join: [659, 880],
  wrong: [131, 123],
  won: [392, 523, 659, 784, 1047, 784, 1047],
  lost: [330, 262, 220, 165],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {string | undefined} name */
export function sound(name = "") {
  if (!getPreference("sound") || !TUNES[name] || !navigator.userActivation.hasBeenActive) return;
  const context = (audio ??= new AudioContext());
  context.resume();
  TUNES[name].forEach((frequency, index) => {
    const start = context.currentTime + index * 0.085;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.16, start).exponentialRampToValueAtTime(0.001, start + 0.2);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.2);
  });
}

/** @param {GameView} view */
export function addSound(view) {
  let before = view.shown;
  view.on("show", (state) => {
    if (state.phase !== before.phase && state.phase in TUNES) sound(state.phase);
    else if (costALife(before, state)) sound("life");
    else if (isBlocked(state) && state.card !== before.card) sound("blocked");
    else if (state.version > before.version) sound(state.last?.type);
    before = state;
  });
  view.on("say", ({ tone }) => sound(tone));
}
