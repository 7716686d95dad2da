/** Runs on every page. */

import { showSiteNotice } from "../shared/banners.js";
import { watchForStalePage } from "./stale-page.js";

watchForStalePage();
showSiteNotice();

// Register after loading, so that the offline page does not slow down the first paint.
addEventListener("load", () => {
  // Without the worker, as in a private window, the browser shows its own offline page.
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
});
