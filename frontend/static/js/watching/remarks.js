/** Puts the commentary's remarks into words. */

import { better, gradeName } from "../analysis/verdict.js";
import { cardName, rankIndex } from "../shared/cards.js";
import { format, gettext, language, pgettext, wholePercent } from "../shared/i18n.js";

const either = new Intl.ListFormat(language, { type: "disjunction" });
/** @type {Record<string, string>} */
const ANY = {
  J: pgettext("any such card", "jack"),
  Q: pgettext("any such card", "queen"),
  K: pgettext("any such card", "king"),
};

/** Whether it is good news for the player, bad news, or a warning. @param {GameRemark} remark */
export function remarkTone({ code }) {
  if (code === "danger" || code === "last_cell") return "danger";
  return ["find", "escape", "certain"].includes(code) ? "good" : "bad";
}

/** @param {GameRemark} remark */
export function remarkText(remark) {
  const { code, card, ranks, count, out_of, best, chance } = remark;
  return format(sentence(remark), {
    card: card ? cardName(card) : "",
    ranks: either.format(
      [...ranks].map((rank) => (code === "danger" ? ANY[rank] : rankIndex(rank))),
    ),
    count: count ?? 0,
    total: out_of ?? 0,
    best: wholePercent.format(best ?? 0),
    chance: wholePercent.format(chance ?? 0),
  });
}

/** @param {GameRemark} remark */
function sentence({ code, card, good, cleared, lives }) {
  switch (code) {
    case "danger":
      if (card) {
        return lives
          ? gettext("Another {ranks} costs a life: {count} in {total}.")
          : gettext("Another {ranks} ends it: {count} in {total}.");
      }
      return lives
        ? gettext("Any {ranks} costs a life: {count} in {total}.")
        : gettext("Any {ranks} ends it: {count} in {total}.");
    case "last_cell":
      return gettext("The last cell will need {ranks} ({count} of {total} cards).");
    case "escape":
      return gettext("A narrow escape: the risk was {count} in {total}.");
    case "unlucky":
      return gettext("Bad luck: the risk was only {count} in {total}.");
    case "life":
      return lives
        ? gettext("No cell for the {card}. That costs a life.")
        : gettext("No cell for the {card}. That costs the last life.");
    case "certain":
      return gettext("No order of the cards can stop a win now.");
    case "find":
      return gettext("Well seen: {best} to win, and only {chance} on the obvious cell.");
    default:
      return format(gettext("{grade}: {advice} {best}\u00a0→\u00a0{chance}"), {
        grade: gradeName({ grade: code }),
        advice: cleared
          ? gettext("the {card} should have been removed.")
          : better({ type: "place", cards: [card ?? ""], best: good }),
      });
  }
}
