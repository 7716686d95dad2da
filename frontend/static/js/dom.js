/** Small helpers for the page. Those that search take the element to search in, if not all of it. */

/**
 * An element that the template always has.
 *
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {Kind}
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {Kind} */ (element);
}

/**
 * Gives `parent` a new last child, and returns that.
 *
 * @param {Element} parent
 * @param {string} tag
 * @param {Partial<HTMLElement>} [properties]
 */
export function append(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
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
 * @param {ParentNode} [root]
 */
export function onAction(action, listener, root = document) {
  for (const control of root.querySelectorAll(`[data-action="${action}"]`)) {
    control.addEventListener("click", (event) => {
      event.preventDefault();
      if (control.getAttribute("aria-disabled") !== "true") listener();
    });
  }
}

/**
 * Uses `aria-disabled`, because `disabled` would throw the keyboard's focus off the control.
 *
 * @param {Record<string, boolean>} actions whether each is enabled
 * @param {ParentNode} root
 */
export function enable(actions, root) {
  for (const [action, enabled] of Object.entries(actions)) {
    find(`[data-action="${action}"]`, root).setAttribute("aria-disabled", String(!enabled));
  }
}

/**
 * Takes these regions over from a newer copy of the page, each by its id. The keyboard's focus
 * stays on the same link or control.
 *
 * @param {string} selector
 * @param {Document} page
 */
export function renewRegions(selector, page) {
  for (const region of document.querySelectorAll(selector)) {
    const fresh = page.getElementById(region.id);
    if (!fresh || fresh.isEqualNode(region)) continue;
    const focused = region.contains(document.activeElement) ? document.activeElement : null;
    region.replaceWith(fresh);
    if (!focused) continue;
    const twins = /** @type {HTMLElement[]} */ ([...fresh.querySelectorAll(focused.localName)]);
    const same = (/** @type {Element} */ twin) =>
      ["id", "href", "value"].every((key) => twin.getAttribute(key) === focused.getAttribute(key));
    (twins.find(same) ?? twins[0])?.focus({ preventScroll: true });
  }
}
