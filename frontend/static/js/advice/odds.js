/** The bar that shows spectators the player's chance. A player's page has none. */

import { setText } from "../table/dom.js";
import { table } from "../table/table.js";
import { percent } from "./percent.js";

const bar = document.getElementById("odds");
/** @type {Map<number, number>} */
const chances = new Map();
let latest = /** @type {number | undefined} */ (undefined);

function draw() {
  if (!bar) return;
  // While live, the last figure stands for the moment until the next one comes.
  const chance = table.live ? latest : chances.get(table.shown.version);
  bar.style.setProperty("--chance", String(chance ?? 0));
  setText(bar.lastElementChild ?? bar, chance === undefined ? "–" : percent(chance));
}

/**
 * Fills in the versions that this page was not there for.
 *
 * @param {JudgedMove[]} moves
 */
export function learnOdds(moves) {
  for (const { version, before, after } of moves) {
    chances.set(version - 1, before).set(version, after);
  }
  draw();
}

table.on("odds", ({ version, chance }) => {
  chances.set(version, (latest = chance));
  draw();
});
table.on("show", draw);
