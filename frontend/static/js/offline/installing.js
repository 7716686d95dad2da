/** Makes the site at home on a device: installed, and with storage that is not cleared for space. */

import { showBanner } from "../shared/banners.js";
import { find } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { read, write } from "../shared/storage.js";

let hasAsked = false;

/** Firefox asks its user, so this waits until there is something to keep. */
export function keepStorage() {
  if (!hasAsked) navigator.storage?.persist?.();
  hasAsked = true;
}

/** After a win, offers to install the site, until that is answered. @param {GameView} view */
export function addInstallOffer(view) {
  const offer = find("#banner-install");
  const button = find('[value="install"]', offer);
  /** Safari on an iPhone or iPad has this property, and leaves installing to its user. */
  let canInstall = Reflect.get(navigator, "standalone") === false;
  if (canInstall) {
    button.hidden = true;
    find("span", offer).append(" ", gettext("Tap Share, then “Add to Home Screen”."));
  }

  function draw() {
    if (!view.plays || view.state.phase !== "won") return;
    keepStorage();
    showBanner("install", canInstall && !read("install-answered"));
  }

  addEventListener("beforeinstallprompt", (event) => {
    // The browser's own offer would cover the board in mid-game.
    event.preventDefault();
    button.onclick = () => Reflect.get(event, "prompt").call(event);
    canInstall = true;
    draw();
  });
  offer.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) write("install-answered", true);
  });
  view.watch("state", draw);
}
