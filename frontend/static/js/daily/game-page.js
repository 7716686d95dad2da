/** On the page of a daily game: shows how the day went, and offers the result as a text to share. */

import { gamePage } from "../play/page.js";
import { find, onAction, revealPanel } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { refreshRegions } from "../shared/live-regions.js";

const { view } = gamePage();
const panel = find("#daily-result");

/** Takes the chart and the text from a newer copy of this page. */
async function load() {
  const response = await fetch(location.href, { cache: "no-store" }).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  refreshRegions("#daily-chart, #daily-share", page);
  panel.hidden = find("#daily-share").hidden;
}

// After a failure, the next state or the button tries again.
view.watch("state", ({ result }) => result && panel.hidden && load());

onAction("day", async () => {
  // Others may have finished in the meantime.
  const loading = load();
  if (panel.hidden) await loading;
  if (panel.hidden) return view.say(gettext("The server could not be reached."));
  revealPanel(panel, view.element);
});
