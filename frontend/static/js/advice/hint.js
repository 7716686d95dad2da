/** Asks for a hint, after a warning if that ends the result, and words the advisor's reason. */

import { format, gettext, ngettext } from "../i18n.js";
import { ask } from "../table/ask.js";
import { enable, onAction } from "../table/dom.js";
import { when } from "../table/queue.js";
import { isOver, table } from "../table/table.js";

/** @type {Record<string, (why: any) => string>} */
const REASONS = {
  face: () => gettext("All free cells with this card’s letter are equally good."),
  only_cell: () => gettext("This is the only free cell."),
  only_zone: () => gettext("All free cells are equally good."),
  no_difference: () => gettext("Every move has the same chance here."),
  centre: () => gettext("In the centre it is in no face card’s way."),
  borrows: () => gettext("This card can go at the next clearing, so save the centre."),
  leaves: () => gettext("This card can go at the next clearing, and free the cell again."),
  all_open: () => gettext("This leaves a cell for whichever face card comes next."),
  any_order: () => gettext("The order does not matter here."),
  must_go: () => gettext("This has to go in any case."),
  best_odds: () => gettext("This gives the best chance of winning."),
  keeps_open: ({ mark }) =>
    byMark(mark, [
      gettext("This keeps the last corner free for a king."),
      gettext("This keeps the last cell for a queen free."),
      gettext("This keeps the last cell for a jack free."),
    ]),
  most_room: ({ mark }) =>
    byMark(mark, [
      gettext("The kings have the most free cells."),
      gettext("The queens have the most free cells."),
      gettext("The jacks have the most free cells."),
    ]),
  fewest_due: ({ mark, count }) =>
    format(
      byMark(mark, [
        ngettext("Only one king is still to come.", "Only {count} kings are still to come.", count),
        ngettext(
          "Only one queen is still to come.",
          "Only {count} queens are still to come.",
          count,
        ),
        ngettext("Only one jack is still to come.", "Only {count} jacks are still to come.", count),
      ]),
      { count },
    ),
  frees: ({ mark }) =>
    byMark(mark, [
      gettext("Of the equal cards, take the one that frees a corner."),
      gettext("Of the equal cards, take the one that frees a queen’s cell."),
      gettext("Of the equal cards, take the one that frees a jack’s cell."),
    ]),
};

/**
 * @param {string} mark
 * @param {string[]} sentences for king, queen and jack
 */
function byMark(mark, sentences) {
  return sentences["KQJ".indexOf(mark)];
}

function explain() {
  const { hint_why: why } = table.shown;
  if (why) table.say((REASONS[why.code] ?? REASONS.best_odds)(why));
}

async function askForHint() {
  const { result, ranked, kind, version, hint } = table.state;
  if (hint) return explain();
  if (!result && kind !== "practice") {
    const agreed = await ask({
      title: gettext("Take a hint?"),
      text: ranked
        ? gettext("That ends your ranked result at the present score. You can play on for fun.")
        : gettext("The game then counts as played with help. You can play on."),
      confirm: gettext("Show the hint"),
    });
    if (!agreed) return;
  }
  if (table.shown.version === version && !isOver(table.state)) table.act({ type: "hint" });
}

onAction("hint", () => {
  table.resume();
  when(() => table.settled, askForHint);
});
table.on("show", () => enable("hint", !isOver(table.state)));
table.on("state", () => table.live && explain());
