/**
 * Swaps a part of the page, and keeps the keyboard's focus on the same link or control.
 *
 * @param {Element} region
 * @param {Element} fresh
 */
export function replace(region, fresh) {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  region.replaceWith(fresh);
  if (!focused) return;
  const twins = /** @type {HTMLElement[]} */ ([...fresh.querySelectorAll(focused.localName)]);
  const same = (/** @type {Element} */ twin) =>
    ["id", "href", "value"].every((name) => twin.getAttribute(name) === focused.getAttribute(name));
  (twins.find(same) ?? twins[0])?.focus({ preventScroll: true });
}
