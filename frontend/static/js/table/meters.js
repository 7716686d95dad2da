/** Score, clock, cards left, and the number of spectators. */

import { format, ngettext } from "../i18n.js";
import { find, setText } from "./dom.js";
import { table } from "./table.js";

const [score, clock, left, watchers] = ["score", "clock", "left", "watchers"].map((name) =>
  find(`[data-meter="${name}"]`),
);

/** The server keeps the time. This device only counts on from it, asleep too. */
let heardAt = Date.now();
let timer = 0;

/** @param {number} ms */
function duration(ms) {
  const seconds = Math.floor(ms / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const digits = parts.slice(parts[0] ? 0 : 1).map((part) => String(part).padStart(2, "0"));
  return digits.join(":").replace(/^0/, "");
}

function tick() {
  clearTimeout(timer);
  const { result, version, race, elapsed_ms } = table.live ? table.state : table.shown;
  const runs = table.live && !result && (version > 0 || race !== null);
  const ms = elapsed_ms + (runs ? Math.max(0, Date.now() - heardAt) : 0);
  setText(clock, duration(ms));
  if (runs) timer = setTimeout(tick, 1000 - (ms % 1000));
}

table.on("show", (/** @type {GameState} */ state) => {
  setText(score, String(state.score));
  setText(left, String(state.stock));
  tick();
});

table.on("state", () => {
  heardAt = Date.now();
  tick();
});

table.on("watchers", ({ count }) => {
  const words = format(ngettext("{count} spectator", "{count} spectators", count), { count });
  setText(watchers, String(count));
  const badge = find("#watchers");
  badge.title = badge.ariaLabel = words;
  badge.classList.toggle("is-none", count === 0);
});
