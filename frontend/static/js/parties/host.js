/** The host's controls, which the template parties/host_controls.html holds. */

import { request } from "../shared/api.js";
import { enable, find, onAction, setText } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { createHostDialogs } from "./host-dialogs.js";

/**
 * The controls stay hidden until `show` gets a state of a party that the viewer hosts. They draw
 * nothing from the API's answers, because the socket may already have brought a newer state.
 *
 * @param {HTMLElement} [root]
 */
export function createHostControls(root = find("#host-controls")) {
  /** @type {PartyState} */
  let party;
  const problem = find(".host-problem", root);
  const button = (/** @type {string} */ action) => find(`[data-action="${action}"]`, root);
  const dialogs = createHostDialogs(root, send);

  /**
   * Gives whether the server has agreed. If not, `alert` says why.
   *
   * @param {string} action
   * @param {object} [body]
   * @param {HTMLElement} [alert]
   */
  async function send(action, body = {}, alert = problem) {
    setText(alert, "");
    try {
      await request(`parties/${party.id}/${action}`, body);
      return true;
    } catch (error) {
      setText(alert, /** @type {Error} */ (error).message);
      return false;
    }
  }

  // The second click of a double click would skip the next turn too, or undo the pause.
  const ignoreSecondClick = (/** @type {MouseEvent} */ event) =>
    event.detail > 1 && event.stopPropagation();
  find(".host-buttons", root).addEventListener("click", ignoreSecondClick, { capture: true });
  onAction("start", () => send("start"), root);
  onAction("pause", () => send(party.paused ? "resume" : "pause"), root);
  const present = () => ({ deal: party.deal, turn: party.turn, phase: party.phase });
  onAction("skip", () => send("skip", present()), root);
  onAction("again", () => send("again"), root);
  onAction("options", dialogs.openOptions, root);

  /** @param {PartyState} state */
  function show(state) {
    if (state.status !== party?.status || state.turn !== party.turn) setText(problem, "");
    party = state;
    root.hidden = !state.hosts;
    if (!state.hosts) return;
    for (const control of root.querySelectorAll("[data-while]")) {
      const statuses = control.getAttribute("data-while");
      control.toggleAttribute("hidden", !statuses?.includes(state.status));
    }
    enable({ start: state.rows.length > 0 }, root);
    setText(find("span", button("pause")), state.paused ? gettext("Go on") : gettext("Pause"));
    button("pause").classList.toggle("primary", state.paused);
    const skip = state.phase === "break" ? gettext("Next deal") : gettext("End the turn");
    setText(find("span", button("skip")), skip);
    find("[download]", root).setAttribute("href", `/parties/${state.id}/results.csv`);
    dialogs.show(state);
  }

  return { show, pick: dialogs.openSeat };
}
