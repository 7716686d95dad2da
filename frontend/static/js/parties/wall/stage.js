/** Shows a party in the element of the template parties/wall_stage.html. */

import { find, setText } from "../../shared/dom.js";
import { format, gettext } from "../../shared/i18n.js";
import { createCountdown } from "../countdown.js";
import { followParty } from "../party.js";
import { createResultView } from "./result.js";
import { createTurnView } from "./turn.js";
import { createWaitingView } from "./waiting.js";

const VIEWS = { waiting: createWaitingView, turn: createTurnView, result: createResultView };

/**
 * After `stop`, the same element can be mounted again.
 *
 * @param {HTMLElement} root
 * @param {string} id the party's
 * @param {object} [options]
 * @param {(party: PartyState) => void} [options.onState] is called once a state is shown
 * @param {(seconds: number) => void} [options.onSecond] is called as the countdown runs
 * @param {(row: PartyRow) => void} [options.onPick] makes the names buttons for the host
 * @param {boolean} [options.stays] whether to stay with this party when its room goes on
 */
export function mountWall(root, id, { onState, onSecond, onPick, stays } = {}) {
  /** @type {{key: string, show: (party: PartyState) => void, control: AbortController} | null} */
  let view = null;
  /** @type {ReturnType<typeof createCountdown> | null} */
  let countdown = null;

  /**
   * @param {keyof VIEWS} name
   * @param {PartyState} party
   */
  function openView(name, party) {
    const key = `${name} ${party.id}`;
    if (view?.key === key) return view;
    closeView();
    for (const each of Object.keys(VIEWS)) find(`.wall-${each}`, root).hidden = each !== name;
    const [element, control] = [find(`.wall-${name}`, root), new AbortController()];
    const clock = element.querySelector(".wall-clock");
    countdown = clock instanceof HTMLElement ? createCountdown(clock, onSecond) : null;
    const context = { signal: control.signal, onPick: party.hosts ? onPick : undefined };
    return (view = { key, control, show: VIEWS[name](element, context) });
  }

  function closeView() {
    view?.control.abort();
    countdown?.stop();
  }

  /** @param {PartyState} party */
  function show(party) {
    const moment = momentOf(party);
    Object.assign(root.dataset, { view: moment, deal: party.deal, turn: party.turn });
    root.classList.toggle("is-closed", !party.door_open);
    root.classList.toggle("is-open-table", party.open_table);
    root.classList.toggle("looks-back", Boolean(stays));
    find(".wall-join", root).hidden = !party.open_table || Boolean(stays);
    setText(find(".wall-title", root), title(party));
    openView(moment === "break" || moment === "finished" ? "result" : moment, party).show(party);
    countdown?.show(party);
    onState?.(party);
  }

  /** @param {SocketStatus} status */
  function showConnection(status) {
    const text = {
      open: "",
      polling: "",
      reconnecting: gettext("Reconnecting…"),
      refused: gettext("Log in again to see this party."),
      gone: gettext("This party has been deleted."),
    }[status];
    setText(find(".wall-connection", root), text);
    if (text) countdown?.stop();
  }

  const following = followParty(id, { onState: show, onConnection: showConnection, stays });
  return {
    stop() {
      following.close();
      closeView();
    },
  };
}

/** @param {PartyState} party */
export function momentOf({ status, phase }) {
  if (status !== "running") return status;
  return phase === "break" ? "break" : "turn";
}

/** @param {PartyState} party */
function title(party) {
  const { deal, deals, turned } = party;
  const moment = momentOf(party);
  const parts = party.open_table ? [gettext("The open table")] : [];
  if (deals > 1 && (moment === "turn" || moment === "break")) {
    parts.push(format(gettext("Deal {deal} of {deals}"), { deal, deals }));
  }
  if (moment === "turn") parts.push(format(gettext("Card {turned} of 52"), { turned }));
  return parts.join(" · ") || gettext("Kings in the Corners");
}
