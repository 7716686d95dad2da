/**
 * Runs `work` once the next frame is painted, so that the frame does not wait for it.
 *
 * @param {() => void} work
 */
export function afterFrame(work) {
  requestAnimationFrame(() => setTimeout(work));
}
