/** Reactions at this game. The server refuses them while they could be signals. */

import { offerReactions, showReaction } from "../reactions.js";
import { find } from "./dom.js";
import { table } from "./table.js";

offerReactions((message) => table.send(message));
find("#reactions").addEventListener("beforetoggle", () => {
  const { x, width, bottom } = find("#react").getBoundingClientRect();
  find("#reactions").style.setProperty("--centre", `${x + width / 2}px`);
  find("#reactions").style.setProperty("--top", `${bottom}px`);
});
table.on("reaction", showReaction);
table.on("show", () => {
  const { race, day, seed, result } = table.state;
  find("#react").hidden = table.plays || (race ? seed === null : day !== null && !result);
});
