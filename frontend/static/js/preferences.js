/** Choices that this browser remembers, and shares between its tabs. */

const PREFIX = "kingsite:";

const DEFAULTS = {
  /** `classic`, or `large` for four colours and large indices. */
  deck: "classic",
  highlights: true,
  sound: false,
  tracker: true,
  tips: true,
  reactions: true,
  shortcuts: true,
  follow: true,
};

/** @typedef {typeof DEFAULTS} Preferences */

/** Holds this page's choices even where the browser refuses to store them. */
const chosen = new Map();
const changes = new EventTarget();

/**
 * @template {keyof Preferences} Name
 * @param {Name} name
 * @returns {Preferences[Name]}
 */
export function getPreference(name) {
  const value = chosen.get(name) ?? stored(name);
  return typeof value === typeof DEFAULTS[name] ? value : DEFAULTS[name];
}

/**
 * @template {keyof Preferences} Name
 * @param {Name} name
 * @param {Preferences[Name]} value
 */
export function setPreference(name, value) {
  chosen.set(name, value);
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // Storage is blocked or full: the choice lasts as long as the page.
  }
  changes.dispatchEvent(new Event(name));
}

/**
 * Calls `listener` now, and after each change in any tab.
 * @template {keyof Preferences} Name
 * @param {Name} name
 * @param {(value: Preferences[Name]) => void} listener
 */
export function watchPreference(name, listener) {
  changes.addEventListener(name, () => listener(getPreference(name)));
  listener(getPreference(name));
}

/** @param {string} name */
function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(PREFIX)) return;
  const name = key.slice(PREFIX.length);
  chosen.delete(name);
  changes.dispatchEvent(new Event(name));
});

watchPreference("deck", (deck) => {
  document.documentElement.dataset.deck = deck;
});
