/** Works the button of the template shared/full_screen.html. */

import { find } from "./dom.js";

/** @param {(isFull: boolean) => void} [onChange] */
export function offerFullScreen(onChange) {
  const button = find('[data-action="fullscreen"]');
  // An iPhone has no full screen, and a frame has it only if its page allows that.
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
  );
  document.addEventListener("fullscreenchange", () => {
    const isFull = Boolean(document.fullscreenElement);
    button.ariaPressed = String(isFull);
    onChange?.(isFull);
  });
}
