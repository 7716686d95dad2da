/** On the page of a daily game: offers the result as a text to share. */

import { gamePage } from "../play/page.js";
import { request } from "../shared/api.js";
import { find } from "../shared/dom.js";

gamePage().view.watch("state", async ({ result, day }) => {
  if (!result || !find("#daily-share").hidden) return;
  const daily = await request(`daily?day=${day}`).catch(() => null);
  // After a failure, the next state tries again.
  if (!daily) return;
  /** @type {HTMLTextAreaElement} */ (find("#daily-text")).value = daily.share;
  find("#daily-share").hidden = false;
});
