/** The host's dialogs: the party's options with its players, one player's seat, and the end. */

import { request } from "../shared/api.js";
import { append, find, onAction, setText } from "../shared/dom.js";
import { language } from "../shared/i18n.js";
import { drawName, nameOf } from "./rows.js";

const OPTIONS = /** @type {const} */ (["deals", "seconds", "door_open", "given_names"]);
const RANGES = { deals: [1, 5], seconds: [3, 30] };

/**
 * @param {HTMLElement} root
 * @param {(action: string, body: object, alert: HTMLElement) => Promise<boolean>} send
 */
export function createHostDialogs(root, send) {
  const [options, givenNames, seat, end] = ["options", "given-names", "seat", "end"].map(
    (name) => /** @type {HTMLDialogElement} */ (find(`#host-${name}`, root)),
  );
  const field = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (find(`[name="${name}"]`, root));
  const alertOf = (/** @type {HTMLElement} */ dialog) => find("[role=alert]", dialog);
  /** @type {PartyState} */
  let party;
  let picked = 0;

  /** @param {(typeof OPTIONS)[number]} name */
  function showOption(name) {
    const value = party[name];
    Object.assign(field(name), typeof value === "boolean" ? { checked: value } : { value });
  }

  /**
   * @param {(typeof OPTIONS)[number]} name
   * @param {number | boolean} value
   */
  async function setOption(name, value) {
    if (!(await send("options", { [name]: value }, alertOf(options)))) showOption(name);
  }

  for (const [name, [least, most]] of Object.entries(RANGES)) {
    for (let value = least; value <= most; value++) field(name).append(new Option(String(value)));
  }
  for (const name of OPTIONS) {
    const input = field(name);
    input.addEventListener("change", () => {
      if (name === "given_names" && input.checked && party.people) {
        input.checked = false;
        givenNames.showModal();
      } else setOption(name, input.type === "checkbox" ? input.checked : Number(input.value));
    });
  }
  onAction("give-names", () => (givenNames.close(), setOption("given_names", true)), root);
  onAction("ask-to-end", () => (setText(alertOf(end), ""), end.showModal()), root);
  onAction("end", () => send("end", {}, alertOf(end)), root);

  /** A host who plays on a phone is sent only the first rows, so this asks for all of them. */
  async function listPlayers() {
    /** @type {PartyState} */
    const { rows } = await request(`parties/${party.id}`).catch(() => party);
    const list = find(".host-players", options);
    list.replaceChildren();
    for (const row of rows.toSorted((a, b) => nameOf(a).localeCompare(nameOf(b), language))) {
      const button = append(append(list, "li"), "button", { className: "button small" });
      button.addEventListener("click", () => openSeat(row));
      drawName(button, row);
    }
  }

  function openOptions() {
    setText(alertOf(options), "");
    options.showModal();
    listPlayers();
  }

  /** @param {PartyRow} row */
  function openSeat(row) {
    picked = row.seat;
    drawName(find("h2", seat), row);
    field("name").value = row.name;
    setText(alertOf(seat), "");
    seat.showModal();
    field("name").select();
  }

  /**
   * @param {"rename" | "remove"} action
   * @param {object} body
   */
  async function changeSeat(action, body) {
    if (!(await send(`seats/${picked}/${action}`, body, alertOf(seat)))) return;
    seat.close();
    if (options.open) listPlayers();
  }

  find(".inline-form", seat).addEventListener("submit", (event) => {
    event.preventDefault();
    changeSeat("rename", { name: field("name").value });
  });
  onAction("remove", () => changeSeat("remove", {}), root);
  // A page counts a field with a changed value as unsent, and then does not reload itself.
  seat.addEventListener("close", () => seat.open || (field("name").value = ""));

  /** @param {PartyState} state */
  function show(state) {
    const before = party;
    party = state;
    // A state that was sent before a change has arrived must not put the old value back.
    for (const name of OPTIONS) if (state[name] !== before?.[name]) showOption(name);
    if (end.open && state.status !== "running") [end, options].forEach((dialog) => dialog.close());
    field("deals").disabled = state.status !== "waiting";
    const isOutdated = state.people !== before?.people || state.given_names !== before.given_names;
    if (options.open && isOutdated) listPlayers();
  }

  return { show, openOptions, openSeat };
}
