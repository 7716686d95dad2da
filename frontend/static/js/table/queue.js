/** Gestures that came too early: they run, in order, once the server has caught up. */

import { gettext } from "../i18n.js";
import { table } from "./table.js";

/** On a line this silent the player is tapping in vain, and not playing ahead. */
const PATIENCE_MS = 1500;

/** @type {{ready: () => boolean, run: () => void, spot?: Spot}[]} */
const waiting = [];
let timer = 0;

/**
 * @param {() => boolean} ready
 * @param {() => void} run
 * @param {Spot} [spot] shown as queued meanwhile
 */
export function when(ready, run, spot) {
  if (!waiting.length && ready()) return run();
  if (waiting.push({ ready, run, spot }) === 1) wait();
  table.refresh();
}

export function queuedSpots() {
  return waiting.flatMap(({ spot }) => spot ?? []);
}

function wait() {
  clearTimeout(timer);
  timer = setTimeout(giveUp, PATIENCE_MS);
}

function giveUp() {
  if (!waiting.splice(0).length) return;
  table.refresh();
  table.say(gettext("The connection lagged. Please choose again."), "wrong");
}

table.on("state", () => {
  if (!waiting.length) return;
  while (waiting[0]?.ready()) waiting.shift()?.run();
  wait();
  table.refresh();
});
