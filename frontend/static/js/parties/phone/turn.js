/** What the party adds to the board: the clock, who has moved, and news of the last turn. */

import { sound } from "../../play/sound.js";
import { isOver } from "../../play/states.js";
import { showStatus } from "../../play/status.js";
import { find, setText } from "../../shared/dom.js";
import { format, gettext, ngettext } from "../../shared/i18n.js";
import { createCountdown } from "../countdown.js";
import { drawName } from "../rows.js";
import { LESSON } from "./lesson.js";
import { missedTurn, progress, turnLine, welcome } from "./wording.js";

/** A screen reader is warned once in a turn, when this share of its time is left. */
const WARNING_SHARE = 0.4;
const LONGEST_WARNING_S = 8;

/** @param {PartyState | undefined} party */
function turnOf(party) {
  return `${party?.id} ${party?.deal} ${party?.turn}`;
}

/** @param {GameView} view */
export function createTurnScreen(view) {
  const [moved, score, place] = ["moved", "score", "place"].map((name) =>
    find(`[data-meter="${name}"]`),
  );
  const missed = find("#missed");
  /** @type {PartyState | undefined} */
  let party;
  /** @type {SocketStatus} */
  let connection = "open";
  /** The turn in which the player last finished a move here, whether or not it arrived. */
  let finishedIn = "";
  /** The turn in which each sort of news was last spoken. @type {Record<string, string>} */
  const spoken = {};

  /** @type {(sort: string, text: string) => boolean} */
  function announceOnce(sort, text) {
    const turn = turnOf(party);
    if (spoken[sort] === turn) return false;
    spoken[sort] = turn;
    view.receive({ type: "announce", text });
    return true;
  }

  const countdown = createCountdown(find("#turn-clock"), (seconds) => {
    if (!party?.length_ms || !view.mayMove || view.state.id === LESSON || !seconds) return;
    if (seconds > Math.min(LONGEST_WARNING_S, (WARNING_SHARE * party.length_ms) / 1000)) return;
    const warning = ngettext("{seconds} second left.", "{seconds} seconds left.", seconds);
    if (announceOnce("time", format(warning, { seconds }))) sound("tick");
  });

  const startClock = createCountdown(find("#start-clock"));

  function draw() {
    if (!party?.me) return;
    const { shown } = view;
    const isReal = shown.id !== "" && shown.id !== LESSON;
    const line = turnLine(party, shown, connection);
    view.receive({ type: "interlude", line });
    if (isReal && line && (party.paused || view.state.waiting || party.me.status === "away")) {
      announceOnce(line[0], line[1]);
    }

    const isNews = isReal && party.me.just_missed && !shown.waiting && !isOver(shown);
    missed.hidden = !isNews;
    if (!isNews) return;
    const text = missedTurn(party, finishedIn === turnOf({ ...party, turn: party.turn - 1 }));
    setText(find("p", missed), text);
    announceOnce("missed", text);
  }

  view.on("show", draw);
  view.on("cards", ({ card, legal }) => {
    if (!view.settled && !card && !legal.length && view.state.card === party?.card) {
      finishedIn = turnOf(party);
    }
  });

  /**
   * @param {PartyState} state
   * @param {SocketStatus} status
   */
  function show(state, status) {
    const isNew = state !== party;
    if (party?.paused && !state.paused && view.state.id) {
      view.receive({ type: "announce", text: gettext("The party goes on.") });
    }
    [party, connection] = [state, status];
    if (status === "reconnecting") countdown.stop();
    else if (isNew) countdown.show(state);
    if (state.status !== "waiting") startClock.stop();
    else if (isNew) startClock.show(state);
    if (!state.me) return;
    drawName(find("#own-name"), state.me);
    setText(find("#progress"), progress(state));
    showStatus(find("#welcome"), ...welcome(state), "");
    setText(moved, `${state.moved}/${state.playing}`);
    setText(score, String(state.me.score));
    setText(place, String(state.me.rank ?? "–"));
    draw();
  }

  return { show };
}
