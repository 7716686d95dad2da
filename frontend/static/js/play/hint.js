/** Explains why the advisor gave a hint. */

import { cardName } from "../shared/cards.js";
import { readJson } from "../shared/dom.js";
import { format, gettext, ngettext } from "../shared/i18n.js";

/** @param {NonNullable<GameState["hint_why"]>} why */
export function hintReason({ code, mark = "", count = 0, card, rule }) {
  const byMark = (/** @type {string[]} */ ...sentences) => sentences["KQJ".indexOf(mark)];
  const sentence = {
    face: gettext("All free cells with this card’s letter are equally good."),
    only_cell: gettext("This is the only free cell."),
    only_zone: gettext("All free cells are equally good."),
    no_difference: gettext("Every move has the same chance here."),
    centre: gettext("In the centre it is in no face card’s way."),
    borrows: gettext("This card can go at the next clearing, so save the centre."),
    twin: gettext("An equal card lies in the centre, so this one can go first."),
    joins: gettext(
      "This card can go at the next clearing, and frees a cell where others are stuck.",
    ),
    apart: gettext("Fewer cards without a partner lie here."),
    leaves: gettext("This card can go at the next clearing, and free the cell again."),
    all_open: gettext("This leaves a cell for whichever face card comes next."),
    makes_room: gettext("Taking cards off makes room, and never harms."),
    roomy: gettext("The centre is full, and no face card has more free cells than here."),
    foresight: gettext("Going by the cards that are still to come, this move can win."),
    hopeless: gettext("From here, no move can win any more."),
    pushes_out: gettext("Put it on the {card}. That leaves the best chance."),
    blocked: gettext("No cell is free for this card. Put it on the {card}, for a life."),
    life_needed: gettext("Every way on from here costs a life. This move is the best."),
    lower_odds: gettext("Your move leaves a lower chance of winning."),
    good_odds: gettext("This keeps all of the chance, or very nearly."),
    any_order: gettext("The order does not matter here."),
    must_go: gettext("This has to go in any case."),
    keeps_open: byMark(
      gettext("This keeps the last corner free for a king."),
      gettext("This keeps the last cell for a queen free."),
      gettext("This keeps the last cell for a jack free."),
    ),
    locks: byMark(
      gettext("In the last corner it would shut the kings out."),
      gettext("On the queens’ last cell it would shut them out."),
      gettext("On the jacks’ last cell it would shut them out."),
    ),
    most_room: byMark(
      gettext("The kings have the most free cells."),
      gettext("The queens have the most free cells."),
      gettext("The jacks have the most free cells."),
    ),
    less_room: byMark(
      gettext("The kings had fewer free cells to spare."),
      gettext("The queens had fewer free cells to spare."),
      gettext("The jacks had fewer free cells to spare."),
    ),
    fewest_due: byMark(
      ngettext("Only one king is still to come.", "Only {count} kings are still to come.", count),
      ngettext("Only one queen is still to come.", "Only {count} queens are still to come.", count),
      ngettext("Only one jack is still to come.", "Only {count} jacks are still to come.", count),
    ),
    frees: byMark(
      gettext("Of the equal cards, take the one that frees a corner."),
      gettext("Of the equal cards, take the one that frees a queen’s cell."),
      gettext("Of the equal cards, take the one that frees a jack’s cell."),
    ),
  }[code];
  const values = { count, card: card ? cardName(card) : "" };
  const fact = format(sentence ?? gettext("This gives the best chance of winning."), values);
  // A rule is named by its title in the strategy guide.
  return rule ? `${readJson("#rule-titles")[rule]}: ${fact}` : fact;
}

/** @param {GameView} view */
export function explainHint(view) {
  const { hint_why: why } = view.shown;
  if (why) view.say(hintReason(why));
}
