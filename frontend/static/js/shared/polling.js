/** Refreshes a page whose changes no socket announces. Its script tag can set the interval. */

import { refreshSoon } from "./live-regions.js";

const interval = document.querySelector("script[data-poll-ms]")?.getAttribute("data-poll-ms");
setInterval(refreshSoon, Number(interval ?? 20_000));
