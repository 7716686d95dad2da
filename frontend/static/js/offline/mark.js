import { find, setText } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { keepStorage } from "./installing.js";
import * as games from "./kept-games.js";
import { server } from "./sending.js";

/** A move that is saved sooner than this is not marked as unsaved. */
const MARK_AFTER_MS = 1500;

/**
 * Says quietly when there is no connection, and when moves are not saved.
 *
 * @param {import("./local-game.js").LocalGame} local
 */
export function addMark(local) {
  const mark = find("#saving");
  let timer = 0;
  let isOverdue = true;

  function draw() {
    const isUnsent = games.isUnsent(local.game);
    if (!isUnsent) {
      clearTimeout(timer);
      [timer, isOverdue] = [0, false];
    } else if (!isOverdue) {
      timer ||= setTimeout(() => ((isOverdue = true), draw()), MARK_AFTER_MS);
    }
    const isAtRisk = games.hasUnsentActions(local.game) && (isOverdue || !server.isReachable);
    const words = [!server.isReachable && gettext("Offline"), isAtRisk && gettext("Not yet saved")];
    setText(mark, words.filter(Boolean).join(" · "));
    mark.dataset.saved = String(!isUnsent);
    document.querySelector("[data-once-saved]")?.toggleAttribute("hidden", isUnsent);
    if (isAtRisk) keepStorage();
  }

  local.addEventListener("change", draw);
  server.addEventListener("change", draw);
  draw();
}
