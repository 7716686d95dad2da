/** Choices that this browser remembers, and shares between its tabs. */

import { find } from "./dom.js";
import { read, watch, write } from "./storage.js";

const DEFAULTS = {
  /** `classic`, or `large` for four colours and large indices. */
  deck: "classic",
  /** The styles know these two by `data-felt` and `data-back`. */
  felt: "green",
  back: "red",
  highlights: true,
  sound: false,
  tracker: true,
  tips: true,
  /** The tips that have been shown, with spaces between their names. */
  taught: "",
  warnings: true,
  left: false,
  reactions: true,
  shortcuts: true,
  follow: true,
  /** Whether a screen reader reads the commentary. */
  spoken: false,
};

/** @typedef {typeof DEFAULTS} Preferences */

/**
 * @template {keyof Preferences} Name
 * @param {Name} name
 * @returns {Preferences[Name]}
 */
export function getPreference(name) {
  const value = read(name);
  return typeof value === typeof DEFAULTS[name] ? value : DEFAULTS[name];
}

/**
 * @template {keyof Preferences} Name
 * @param {Name} name
 * @param {Preferences[Name]} value
 * @returns {boolean} false if the choice lasts only as long as the page
 */
export function setPreference(name, value) {
  return write(name, value);
}

/**
 * Calls `listener` now, and after each change in any tab.
 * @template {keyof Preferences} Name
 * @param {Name} name
 * @param {(value: Preferences[Name]) => void} listener
 */
export function watchPreference(name, listener) {
  watch(name, () => listener(getPreference(name)));
}

/** Ties a checkbox or a radio button to the preference of its name. @param {HTMLInputElement} box */
export function bindPreference(box) {
  const name = /** @type {keyof Preferences} */ (box.name);
  const [ticked, off] = name === "deck" ? ["large", "classic"] : [true, false];
  const on = box.type === "radio" ? box.value : ticked;
  watchPreference(name, (value) => (box.checked = value === on));
  box.addEventListener("change", () => {
    find("#unstored").hidden = setPreference(name, box.checked ? on : off);
  });
}

/** Keeps the page in the chosen deck, felt and card back. */
export function followChosenLooks() {
  for (const name of /** @type {const} */ (["deck", "felt", "back"])) {
    watchPreference(name, (value) => (document.documentElement.dataset[name] = value));
  }
}
