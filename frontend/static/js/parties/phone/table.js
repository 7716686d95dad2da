/** The one board of the page. It plays the lesson, and then the game of each deal. */

import { addCelebration } from "../../play/celebrate.js";
import { openGameConnection } from "../../play/connection.js";
import { showHearts } from "../../play/hearts.js";
import { addTracker } from "../../play/meters.js";
import { addShortcuts } from "../../play/shortcuts.js";
import { addSound } from "../../play/sound.js";
import { addStatus } from "../../play/status.js";
import { addTips } from "../../play/tips.js";
import { createGameView } from "../../play/view.js";
import { find, onAction, setText } from "../../shared/dom.js";
import { BLANK, LESSON, openLesson } from "./lesson.js";
import { partyTips } from "./tips.js";

/** @param {HTMLElement} element */
export function createTable(element) {
  /** @type {string | null} */
  let game = null;
  /** @type {LiveSocket | null} */
  let connection = null;
  const view = createGameView(element, {
    state: BLANK,
    inTurns: true,
    send: (action) => connection?.send(action),
    ping: () => connection?.ping(),
  });
  const lesson = find("#lesson", element);

  addStatus(view);
  addTracker(view);
  addShortcuts(view);
  addSound(view);
  addCelebration(view);
  addTips(view, (state) => (state.id === LESSON ? [] : partyTips(state)));
  view.watch("show", (state) => showHearts(find(".game-bar", element), state));

  /** @param {any} message */
  const receive = (message) => view.receive(message);

  /** @type {(text: string, isLast: boolean) => void} */
  function showStep(text, isLast) {
    setText(find("p", lesson), text);
    find("button", lesson).hidden = !isLast;
    view.receive({ type: "announce", text });
  }

  /** @param {string | null} id a game's id, or `LESSON` */
  function open(id) {
    if (id === game) return;
    game = id;
    connection?.close();
    view.receive({ type: "state", state: BLANK });
    // The trouble of the last connection is over.
    if (element.dataset.connection) receive({ type: "connection", status: "open" });
    lesson.hidden = id !== LESSON;
    if (id === LESSON) connection = openLesson(receive, showStep);
    else connection = id ? openGameConnection(id, null, receive) : null;
  }

  onAction("repeat", () => {
    view.cursor.focus({ preventScroll: true });
    open(null);
    open(LESSON);
  });

  return {
    view,
    open,
    get game() {
      return game;
    },
    /** Tests the game's connection. Where sockets are blocked, it fetches the game's state. */
    check: () => connection?.ping(),
  };
}
