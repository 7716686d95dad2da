/**
 * An element that the game's page always has.
 *
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} selector
 * @returns {Kind}
 */
export function find(selector) {
  const element = document.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {Kind} */ (element);
}

/**
 * Leaves equal text alone, which would cost a layout and be spoken again.
 *
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Calls `listener` for each click on the controls with this `data-action`, unless disabled.
 *
 * @param {string} action
 * @param {() => void} listener
 */
export function onAction(action, listener) {
  for (const control of document.querySelectorAll(`[data-action="${action}"]`)) {
    control.addEventListener("click", (event) => {
      event.preventDefault();
      if (control.getAttribute("aria-disabled") !== "true") listener();
    });
  }
}

/**
 * Uses `aria-disabled`, because `disabled` would throw the keyboard's focus off the control.
 *
 * @param {string} action
 * @param {boolean} enabled
 */
export function enable(action, enabled) {
  for (const control of document.querySelectorAll(`[data-action="${action}"]`)) {
    control.setAttribute("aria-disabled", String(!enabled));
  }
}
