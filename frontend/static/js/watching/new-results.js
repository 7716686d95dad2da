/** Refreshes the page's live regions when there are new results. */

import { find } from "../shared/dom.js";
import { refreshSoon } from "../shared/live-regions.js";
import { onLobby } from "./connection.js";

/** When the server read this page's leaderboards, by the server's clock. */
let knownAt = Number(find("#lobby-socket").dataset.readAt);

onLobby("results", ({ at, within }) => {
  if (at <= knownAt) return;
  knownAt = at;
  refreshSoon(within * 1000, at);
});
