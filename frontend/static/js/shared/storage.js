/** Values that this browser remembers as JSON, and shares between its tabs. */

const PREFIX = "kingsite:";

/** What the browser has refused to store. It lasts as long as the page. */
const unstored = new Map();

/** Gives null if nothing is stored. @param {string} name */
export function read(name) {
  try {
    return JSON.parse(unstored.get(name) ?? localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value null deletes it
 * @returns {boolean} false if the browser refuses
 */
export function write(name, value) {
  const json = JSON.stringify(value);
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, json);
    unstored.delete(name);
  } catch {
    unstored.set(name, json);
  }
  // The browser tells only the other tabs.
  dispatchEvent(new StorageEvent("storage", { key: PREFIX + name }));
  return !unstored.has(name);
}

/**
 * Calls `listener` now, and after each change in any tab.
 *
 * @param {string} start how the names of the values begin
 * @param {() => void} listener
 */
export function watch(start, listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX + start) && listener());
  listener();
}

/** The names that begin like this. @param {string} start @returns {string[]} */
export function names(start) {
  const all = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) all.add(key.replace(PREFIX, ""));
  } catch {
    // Storage is blocked.
  }
  return [...all].filter((name) => name.startsWith(start));
}
