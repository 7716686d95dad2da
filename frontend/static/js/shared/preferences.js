/** Choices that this browser remembers, and shares between its tabs. */

import { find } from "./dom.js";

const PREFIX = "kingsite:";

const DEFAULTS = {
  /** `classic`, or `large` for four colours and large indices. */
  deck: "classic",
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
};

/** @typedef {typeof DEFAULTS} Preferences */

/** The choices that the browser has refused to store. They last as long as the page. */
const unstored = new Map();

/**
 * @template {keyof Preferences} Name
 * @param {Name} name
 * @returns {Preferences[Name]}
 */
export function getPreference(name) {
  const value = unstored.get(name) ?? readStored(name);
  return typeof value === typeof DEFAULTS[name] ? value : DEFAULTS[name];
}

/**
 * @template {keyof Preferences} Name
 * @param {Name} name
 * @param {Preferences[Name]} value
 */
export function setPreference(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
  // The browser tells only the other tabs.
  dispatchEvent(new StorageEvent("storage", { key: PREFIX + name }));
}

/**
 * Calls `listener` now, and after each change in any tab.
 * @template {keyof Preferences} Name
 * @param {Name} name
 * @param {(value: Preferences[Name]) => void} listener
 */
export function watchPreference(name, listener) {
  addEventListener("storage", ({ key }) => key === PREFIX + name && listener(getPreference(name)));
  listener(getPreference(name));
}

/** Gives null if nothing is stored, or if storage is blocked. @param {string} name */
export function readStored(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** Ties a checkbox to the preference that it is named for. @param {HTMLInputElement} box */
export function bindPreference(box) {
  const name = /** @type {keyof Preferences} */ (box.name);
  const [on, off] = name === "deck" ? ["large", "classic"] : [true, false];
  watchPreference(name, (value) => (box.checked = value === on));
  box.addEventListener("change", () => {
    setPreference(name, box.checked ? on : off);
    find("#unstored").hidden = unstored.size === 0;
  });
}

/** Keeps the page's cards in the chosen deck. */
export function applyChosenDeck() {
  watchPreference("deck", (deck) => (document.documentElement.dataset.deck = deck));
}
