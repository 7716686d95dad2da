/** Tells the player what became of a game that was sent. It stays on each page until it is closed. */

import { showBanner } from "../shared/banners.js";
import { find } from "../shared/dom.js";
import { read, watch, write } from "../shared/storage.js";

/** @param {string} text */
export function tell(text) {
  write("news", [...new Set([...(read("news") ?? []), text])]);
}

export function showNews() {
  const banner = find("#banner-news");
  find("button", banner).addEventListener("click", () => write("news", null));
  watch("news", () => {
    /** @type {string[]} */
    const news = read("news") ?? [];
    find("span", banner).textContent = news.join(" ");
    showBanner("news", news.length > 0);
  });
}
