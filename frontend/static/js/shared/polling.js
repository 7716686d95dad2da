/** Refreshes a page whose changes no socket announces. Its script tag can set the interval. */

import { renewSoon } from "./live-regions.js";

const interval = document.querySelector("script[data-poll-ms]")?.getAttribute("data-poll-ms");
setInterval(renewSoon, Number(interval ?? 20_000));
