/** Runs on every page. */

import { prepareForOffline } from "../offline/every-page.js";
import { showSiteNotice } from "../shared/banners.js";
import { cameBack } from "../shared/dom.js";
import { followChosenLooks } from "../shared/preferences.js";
import { watchForStalePage } from "./stale-page.js";

/** @type {import("./stale-page.js").Stamp | null} */
const stamp = JSON.parse(document.getElementById("stamp")?.textContent ?? "null");

prepareForOffline(stamp, !cameBack());
if (stamp) watchForStalePage(stamp);
showSiteNotice();
followChosenLooks();
