/** A key presses the visible control that names it in `aria-keyshortcuts`. */

import { find } from "../dom.js";
import { getPreference } from "../preferences.js";

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey }) {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  return ctrlKey || metaKey ? `Control+${name}` : name;
}

/**
 * Whether the focused element has its own use for this key.
 *
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key, defaultPrevented }) {
  if (defaultPrevented || document.querySelector("dialog[open], :popover-open")) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("[type=range]")) return /^(Arrow|Home|End|Page)/.test(key);
  return target.matches(
    key === " " ? "input, textarea, select, button, summary" : "input, textarea, select",
  );
}

/** @param {Table} table the one that the arrow keys lead to */
export function addShortcuts(table) {
  addEventListener("keydown", (event) => {
    if (!event.key || event.altKey || isTaken(event)) return;
    const name = nameOf(event);
    if (name.startsWith("Arrow") && table.mayMove) {
      event.preventDefault();
      return find('.cell[tabindex="0"]', table.element).focus();
    }
    // Speech input types letters by accident, so those can be switched off.
    if (name.length === 1 && !getPreference("shortcuts")) return;
    for (const control of document.querySelectorAll("[aria-keyshortcuts]")) {
      const keys = control.getAttribute("aria-keyshortcuts")?.split(" ");
      if (control instanceof HTMLElement && control.offsetParent && keys?.includes(name)) {
        event.preventDefault();
        return control.click();
      }
    }
  });
}
