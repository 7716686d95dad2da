/** On the page of a game that answers a challenge: says how the challenge has ended. */

import { gamePage } from "../play/page.js";
import { showChange } from "../play/result-card.js";
import { find } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";

const { view } = gamePage();
const { score, lives } = find("#to-beat").dataset;

view.watch("state", ({ result }) => {
  if (!result) return;
  const lead = result.score - Number(score) || (result.lives ?? 0) - Number(lives);
  if (lead > 0) view.receive({ type: "ending", word: gettext("Challenge won!"), tone: "won" });
  else showChange("challenge", lead ? gettext("Challenge lost") : gettext("Challenge tied"));
});
