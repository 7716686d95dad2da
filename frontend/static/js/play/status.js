/** The status line above the board, and the same news for screen readers. */

import { showBanner } from "../shared/banners.js";
import { append, find, onAction, setText } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { isOver, isSameMoment } from "./states.js";
import { boardInWords, report, statusLine } from "./wording.js";

/** A brief remark stays this long. */
const BRIEF_MS = 3500;

/** @param {GameView} view */
export function addStatus(view) {
  const { element: root } = view;
  const [line, region] = [find(".game-status", root), find('[role="log"]', root)];
  /** The last remark. It stays until the board changes. @type {Remark | null} */
  let remark = null;
  /** @type {GameState | null} */
  let remarkedAt = null;
  let fadeTimer = 0;
  /** @type {GameConnection} */
  let connection = "open";
  /** @type {GameState | null} */
  let announced = null;
  /** The state that was announced before that. @type {GameState | null} */
  let before = null;
  /** @type {ViewEvents["ending"] | undefined} */
  let ending;
  /** @type {StatusLine | null} */
  let interlude = null;

  function draw() {
    const own = !remark && ["open", "polling"].includes(connection) ? interlude : null;
    showStatus(line, ...(own ?? statusLine(view, connection, remark, ending, before)));
  }

  /** While the page reconnects, the remark is not visible, so it must not expire. */
  function fadeRemark() {
    const fading = remark;
    clearTimeout(fadeTimer);
    fadeTimer = setTimeout(() => {
      if (remark !== fading || connection === "reconnecting") return;
      remark = null;
      draw();
    }, BRIEF_MS);
  }

  /** @param {string} text */
  function announce(text) {
    if (!text) return;
    // Append, because screen readers do not repeat a text that is replaced by itself.
    append(region, "p", { textContent: text });
    if (region.childElementCount > 3) region.firstElementChild?.remove();
  }

  view.watch("show", (shown) => {
    // A predicted move has its version already, and only the answer tells that it ended the game.
    const hasEnded = remarkedAt !== null && !isOver(remarkedAt) && isOver(shown);
    if (hasEnded || !isSameMoment(remarkedAt, shown)) remark = null;
    if (!isSameMoment(announced, view.certain)) {
      if (announced?.id !== view.certain.id) announced = null;
      announce(report(announced, view.certain, view.plays && view.live, view.options));
      [before, announced] = [announced, view.certain];
    }
    draw();
  });
  view.on("say", (said) => {
    if (said.text) announce(said.text);
    else if (remark?.tone !== "wrong") return;
    remark = said.text ? said : null;
    remarkedAt = view.shown;
    if (said.brief) fadeRemark();
    draw();
  });
  view.on("ending", (given) => {
    ending = given;
    draw();
  });
  view.on("interlude", (given) => {
    interlude = given.line;
    draw();
  });
  view.on("announce", ({ text }) => announce(text));
  view.on("connection", ({ status }) => {
    root.dataset.connection = status;
    if (status === connection) return;
    if (connection === "polling") remark = null;
    const wasLocal = connection === "local";
    connection = status;
    if (status === "reconnecting") announce(gettext("Reconnecting…"));
    if (status === "gone") showBanner("gone");
    if (status === "polling") {
      view.say(gettext("This network blocks live connections, so the game goes on more slowly."));
    }
    if (status === "open" && !wasLocal) {
      if (remark?.brief) fadeRemark();
      announce(gettext("Connected again."));
    }
    draw();
  });
  onAction("read", () => announce(boardInWords(view.shown)), root);
}

/** @type {(line: HTMLElement, word: string, sentence: string, tone: string) => void} */
export function showStatus(line, word, sentence, tone) {
  setText(find("b", line), word);
  setText(find("b + span", line), sentence);
  line.dataset.tone = tone;
}
