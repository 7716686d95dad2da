/** On the page of a daily game: offers the result as a text to share. */

import { gamePage } from "../play/page.js";
import { arrangeSharing } from "../play/sharing.js";
import { find, onAction } from "../shared/dom.js";
import { refreshRegions } from "../shared/live-regions.js";

const { view } = gamePage();

/** Takes the text from a newer copy of this page. */
async function load() {
  if (!view.state.result || !find("#daily-share").hidden) return;
  const response = await fetch(location.href, { cache: "no-store" }).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  refreshRegions("#daily-share", page);
  arrangeSharing();
}

// After a failure, the next state or the button tries again.
view.watch("state", load);
onAction("share", load);
