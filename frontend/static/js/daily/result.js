/** On the page of one's own daily game: the text to share, once there is a result. */

import { find } from "../table/dom.js";
import { table } from "../table/table.js";
import "./share.js";

async function offerText() {
  const { result, day } = table.state;
  if (!result || !find("#daily-share").hidden) return;
  const response = await fetch(`/api/v1/daily?day=${day}`).catch(() => null);
  // The next state asks again, and a new connection always brings one.
  if (!response?.ok) return;
  /** @type {HTMLTextAreaElement} */ (find("#daily-text")).value = (await response.json()).share;
  find("#daily-share").hidden = false;
}

table.on("state", offerText);
offerText();
