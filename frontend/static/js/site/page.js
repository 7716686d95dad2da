/** What every page does. */

import { showHostsNotice } from "../shared/banners.js";
import { watchStamp } from "./stale-page.js";

watchStamp();
showHostsNotice();

// After loading, so that fetching the offline page never competes with a game's first paint.
addEventListener("load", () => {
  // Without the worker, as in a private window, the browser shows its own offline page.
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
});
