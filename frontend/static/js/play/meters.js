/** The figures beside the board, and the note on what counts. */

import { rankIndex, rankName, RANKS } from "../shared/cards.js";
import { append, find, setText } from "../shared/dom.js";
import { format, gettext, ngettext, wholePercent } from "../shared/i18n.js";
import { drawLives } from "../shared/lives.js";
import { watchPreference } from "../shared/preferences.js";
import { duration } from "../shared/time.js";
import { showHearts } from "./hearts.js";
import { isForFun } from "./states.js";
import { resultInWords } from "./wording.js";

/** Shows the score, clock, cards left, lives and spectators. @param {GameView} view */
export function addMeters(view) {
  const [score, clock, left, watchers] = ["score", "clock", "left", "watchers"].map((name) =>
    find(`[data-meter="${name}"]`, view.element),
  );
  const bar = find(".game-bar", view.element);
  /** The server keeps the time, and the page counts on from its last state. */
  let receivedAt = Date.now();
  let timer = 0;
  let isDisconnected = false;

  function tick() {
    clearTimeout(timer);
    const { result, version, elapsed_ms } = view.certain;
    const hasStarted = version > 0 || view.options.clock_starts_at_deal;
    const runs = view.live && !result && !isDisconnected && hasStarted;
    const ms = elapsed_ms + (runs ? Math.max(0, Date.now() - receivedAt) : 0);
    // The clock belongs to the result, so it is hidden while the player plays on for fun.
    setText(clock, isForFun(view.certain) ? "–" : duration(Math.floor(ms / 1000)));
    clock.classList.toggle("has-hours", ms >= 3_600_000);
    if (runs) timer = setTimeout(tick, 1000 - (ms % 1000));
  }

  view.watch("show", (state) => {
    setText(score, String(state.score));
    setText(left, String(state.stock));
    showHearts(bar, state);
    tick();
  });
  view.on("state", () => {
    receivedAt = Date.now();
    tick();
  });
  view.on("connection", ({ status }) => {
    isDisconnected = status === "gone" || status === "refused";
    tick();
  });
  view.on("watchers", ({ count }) => {
    const words = format(ngettext("{count} spectator", "{count} spectators", count), { count });
    setText(watchers, String(count));
    const badge = find(".watchers", view.element);
    badge.title = badge.ariaLabel = words;
    badge.classList.toggle("is-none", count === 0);
  });
}

/** Shows the chance that the next card ends the game or costs a life. @param {GameView} view */
export function addRisk(view) {
  const risk = find(".risk dd", view.element);
  view.watch("show", (state) => {
    setText(risk, state.risk === null ? "–" : wholePercent.format(state.risk));
    risk.classList.toggle("is-some", Boolean(state.risk));
  });
  watchPreference("tracker", (wanted) => view.element.classList.toggle("is-untracked", !wanted));
}

/** Counts the face-down cards by rank. @param {GameView} view */
export function addTracker(view) {
  const counters = [...RANKS].map((rank) => {
    const item = append(find(".tracker", view.element), "li");
    item.dataset.rank = rank;
    append(item, "b", { textContent: rankIndex(rank), ariaHidden: "true" });
    append(item, "span", { textContent: `${rankName(rank)}: `, className: "visually-hidden" });
    return { rank, item, count: append(item, "span") };
  });

  view.watch("show", (state) => {
    const seen = [...state.board, ...state.removed, state.card];
    for (const { rank, item, count } of counters) {
      item.dataset.count = String(4 - seen.filter((card) => card?.[0] === rank).length);
      setText(count, item.dataset.count);
    }
  });
}

/** Shows the game's result, and what needs its seed. @param {GameView} view */
export function addResult(view) {
  let before = view.state;

  view.on("state", (state) => {
    const lossTakenBack = before.result && !isForFun(before) && isForFun(state);
    before = state;
    if (!view.plays || !lossTakenBack || !state.result) return;
    const sentence = gettext("Your result stays {score} of 52. From here on you play for fun.");
    view.say(format(sentence, { score: state.result.score }), "info", { brief: true });
  });

  view.watch("state", (state) => {
    const { result, seed } = state;
    view.element.classList.toggle("has-result", result !== null);
    find("#counts").hidden = !isForFun(state);
    if (result) {
      setText(find("#counts"), resultInWords(result));
      drawLives(find("#counts"), result.lives);
    }
    for (const element of view.element.querySelectorAll("[data-needs-seed], [data-until-seed]")) {
      element.toggleAttribute("hidden", element.matches("[data-needs-seed]") === (seed === null));
    }
    view.element.querySelector('[name="seed"]')?.setAttribute("value", seed ?? "");
  });
}
