/** The wall's page: the stage, with the host's controls, sound and full screen around it. */

import { sound } from "../../play/sound.js";
import { keepAwake } from "../../shared/awake.js";
import { find, onAction, setText } from "../../shared/dom.js";
import { offerFullScreen } from "../../shared/full-screen.js";
import { gettext } from "../../shared/i18n.js";
import { getPreference, setPreference, watchPreference } from "../../shared/preferences.js";
import { URGENT_SECONDS } from "../countdown.js";
import { createHostControls } from "../host.js";
import { playEffects } from "./effects.js";
import { momentOf, mountWall } from "./stage.js";

const [room, wall] = [find("#wall-room"), find(".wall")];
/** Whether the page shows the results of a party whose room has gone on. */
const stays = "looksBack" in room.dataset;
const host = stays ? null : createHostControls();
const KEYS = { M: "sound", F: "fullscreen", ...(host && { P: "pause", S: "skip" }) };
const button = (/** @type {string} */ action) => find(`[data-action="${action}"]`, room);
/** @type {PartyState | undefined} */
let shown;
/** The id of the party before this one. */
let previous = room.dataset.previous;

/** @param {PartyState} party */
function onState(party) {
  host?.show(party);
  if (shown) playEffects(party, shown);
  if (shown && shown.id !== party.id && !party.open_table) {
    history.replaceState(null, "", location.href.replace(shown.id, party.id));
    previous = shown.id;
  }
  if (!stays) offerSeat(party);
  find("#last-results").hidden = !(previous && party.hosts && party.status === "waiting");
  find("#last-results").setAttribute("href", `/parties/${previous}/wall/?results`);
  const hasPlaces = ["break", "finished"].includes(momentOf(party));
  button("all-places").hidden = !hasPlaces;
  if (!hasPlaces) showAllPlaces(false);
  shown = party;
}

/** A host without a projector plays on the same device. @param {PartyState} party */
function offerSeat({ id, code, hosts, me, status }) {
  const link = find("#play-too");
  const isSeated = me !== null && me.status !== "left";
  link.hidden = !isSeated && !(hosts && status === "waiting");
  link.setAttribute("href", isSeated ? `/parties/${id}/` : `/join/${code}/`);
  setText(link, isSeated ? gettext("To my board") : gettext("Play too"));
}

/** @param {number} seconds */
function onSecond(seconds) {
  if (seconds > 0 && seconds <= URGENT_SECONDS) sound("tick");
}

/** @param {boolean} on */
function showAllPlaces(on) {
  wall.classList.toggle("shows-all-places", on);
  button("all-places").ariaPressed = String(on);
}

/** @param {KeyboardEvent} event */
function pressButton({ key, repeat, ctrlKey, metaKey, altKey }) {
  const isTyping = document.querySelector("dialog:modal") !== null;
  if (repeat || ctrlKey || metaKey || altKey || isTyping || !getPreference("shortcuts")) return;
  const action = Reflect.get(KEYS, key.toUpperCase());
  if (action && !button(action).closest("[hidden]")) button(action).click();
}

keepAwake();
mountWall(wall, String(room.dataset.party), { onState, onSecond, onPick: host?.pick, stays });

onAction("all-places", () => showAllPlaces(button("all-places").ariaPressed !== "true"));
watchPreference("sound", (on) => (button("sound").ariaPressed = String(on)));
onAction("sound", () => {
  setPreference("sound", !getPreference("sound"));
  sound("join");
});
offerFullScreen();
for (const [key, action] of Object.entries(KEYS)) button(action).ariaKeyShortcuts = key;
addEventListener("keydown", pressButton);
