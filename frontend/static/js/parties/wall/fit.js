/** Shrinks text until all of it is in view, because nobody can scroll a projector. */

const SMALLEST = 0.2;
const HALVINGS = 6;

/**
 * Sets `--fit`, at most 1, by which the styles multiply the font size of what is in `box`.
 *
 * @param {HTMLElement} box
 */
export function fit(box) {
  const fitsAt = (/** @type {number} */ scale) => {
    box.style.setProperty("--fit", String(scale));
    // Unlike the box's scroll height, this is not changed by an animation.
    return /** @type {HTMLElement} */ (box.firstElementChild).offsetHeight <= box.clientHeight;
  };
  if (fitsAt(1)) return;
  let [low, high] = [SMALLEST, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (fitsAt(middle)) low = middle;
    else high = middle;
  }
  fitsAt(low);
}

/**
 * Fits the box again whenever its size changes.
 *
 * @param {HTMLElement} box
 * @param {AbortSignal} signal
 */
export function keepFitted(box, signal) {
  const observer = new ResizeObserver(() => requestAnimationFrame(() => fit(box)));
  observer.observe(box);
  signal.addEventListener("abort", () => observer.disconnect());
}
