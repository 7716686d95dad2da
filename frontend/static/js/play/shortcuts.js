/** A key presses the visible control that names it in `aria-keyshortcuts`. */

import { getPreference } from "../shared/preferences.js";

/**
 * What a key types. For a non-Latin layout, what it types on a US keyboard.
 *
 * @param {KeyboardEvent} event
 */
function characterOf({ key, code, shiftKey }) {
  // A key that types two letters, as Arabic has, can come without a name.
  if (!/[^\p{ASCII}\p{Script=Latin}]|^(Unidentified)?$/u.test(key)) return key;
  return code === "Slash" && shiftKey ? "?" : (code.match(/^Key(.)$/)?.[1] ?? key);
}

/** The key's name in `aria-keyshortcuts`. @param {KeyboardEvent} event */
function nameOf(event) {
  const sign = characterOf(event);
  const name = sign === " " ? "Space" : sign.length === 1 ? sign.toUpperCase() : sign;
  // Some layouts type "?" with AltGr, which can come as Control and Alt.
  if (event.getModifierState("AltGraph")) return name === "?" ? name : "";
  if (event.altKey) return "";
  return event.ctrlKey || event.metaKey ? `Control+${name}` : name;
}

/** Whether the focused element has its own use for this key. @param {KeyboardEvent} event */
export function isTaken({ target, key, defaultPrevented }) {
  if (defaultPrevented || document.querySelector("dialog[open], :popover-open")) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("[type=range]")) return /^(Arrow|Home|End|Page)/.test(key);
  return target.matches(
    key === " " ? "input, textarea, select, button, summary" : "input, textarea, select",
  );
}

/** @param {GameView} view the one that the arrow keys lead to */
export function addShortcuts(view) {
  addEventListener("keydown", (event) => {
    // Autofill sends events of this name that have no key.
    if (!(event instanceof KeyboardEvent) || isTaken(event)) return;
    const name = nameOf(event);
    if (name.startsWith("Arrow") && view.mayMove) {
      event.preventDefault();
      return view.cursor.focus();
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
