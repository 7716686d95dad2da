/** Puts an analysis into words. */

import { MARKS } from "../play/board/cells.js";
import { cardName } from "../shared/cards.js";
import { format, gettext, list } from "../shared/i18n.js";

/**
 * @param {Analysis} analysis
 * @param {GameView} view
 */
export function verdict(analysis, { state, options }) {
  const { verdict, costliest, fatal_move, moves } = analysis;
  const aboutLives = state.rules === "lives" && livesVerdict(analysis);
  if (aboutLives) return aboutLives;
  if (verdict === "won") return gettext("Won: every card found its place.");
  if (verdict === "unlucky") return gettext("Well played, but unlucky with the cards.");
  if (verdict === "unfinished" && state.result?.outcome === "assisted") {
    return gettext("Nothing was decided when help was taken. The moves after that are not judged.");
  }
  if (verdict === "unfinished") {
    return moves.length
      ? gettext("Nothing was decided yet: it could still have been won.")
      : gettext("There is no move to judge, but it could have been won.");
  }
  if (verdict === "unwinnable" || costliest === null) {
    return options.starts_from_position
      ? gettext("This position could not be won, however it was played.")
      : gettext("This deal could not be won, however it was played.");
  }
  const move = moves[costliest - 1];
  const values = { number: move.version, advice: better(move) };
  if (fatal_move === null || fatal_move >= costliest) {
    return format(gettext("Move {number} cost the most: {advice}"), values);
  }
  // A second try begins at the last chance, so the verdict has to name that too.
  const sentence = gettext(
    "Move {last} was the last chance. After it, move {number} cost the most: {advice}",
  );
  return format(sentence, { ...values, last: moves[fatal_move - 1].version });
}

/**
 * Says what cost the first life, or that none was lost. Otherwise the classic verdict fits.
 *
 * @param {Analysis} analysis
 */
function livesVerdict({ verdict, costliest, fatal_move, moves }) {
  if (verdict === "won") return gettext("Won without losing a life.");
  if (verdict === "unwinnable")
    return gettext("No way of playing could win without losing a life.");
  if (!moves.some((move) => move.costs_life)) return null;
  if (verdict === "unlucky" || costliest === null) {
    return gettext("The first life was lost to bad luck, after good play.");
  }
  const move = moves[costliest - 1];
  const last = fatal_move !== null && fatal_move < costliest ? moves[fatal_move - 1] : null;
  const sentence = last
    ? gettext("After move {last}, a life had to go. Later, move {number} cost the most: {advice}")
    : gettext(
        "Better moves might have saved the first life. Move {number} cost the most: {advice}",
      );
  return format(sentence, { last: last?.version ?? 0, number: move.version, advice: better(move) });
}

/**
 * This is not part of the verdict, because the player could not have known it.
 *
 * @param {Analysis} analysis
 * @param {GameState["rules"]} rules
 */
export function hindsight({ fatal_move, moves }, rules) {
  if (fatal_move === null) return "";
  const { version: number, before, cost } = moves[fatal_move - 1];
  const sentence =
    rules === "lives"
      ? gettext(
          "Knowing the stock, it could be won without losing a life before move {number}, but not after.",
        )
      : gettext("Knowing the stock, it could be won before move {number}, but not after.");
  const fact = format(sentence, { number });
  return cost > before / 100 ? fact : `${fact} ${gettext("The move itself was sound.")}`;
}

/**
 * @param {Pick<JudgedMove, "type" | "cards" | "best"> & Partial<JudgedMove>} move
 * @param {GameState} [before] needed for a move that cost a life
 */
export function better({ type, cards, best, best_cards = [], costs_life }, before) {
  if (costs_life) {
    const card = cardName(before?.board[best[0]] ?? "");
    return format(gettext("the {card} should have made room."), { card });
  }
  if (type === "remove") {
    const only = (/** @type {string[]} */ these, /** @type {string[]} */ others) =>
      list.format(these.filter((card) => !others.includes(card)).map(cardName));
    return format(gettext("it was better to remove the {better} than the {taken}."), {
      better: only(best_cards, cards),
      taken: only(cards, best_cards),
    });
  }
  const sentence = {
    K: gettext("the {card} belonged in a corner."),
    Q: gettext("the {card} belonged on a queen’s cell."),
    J: gettext("the {card} belonged on a jack’s cell."),
  }[MARKS[best[0]]];
  return format(sentence ?? gettext("the {card} belonged in the centre."), {
    card: cardName(cards[0]),
  });
}

/** @param {Pick<JudgedMove, "grade">} move */
export function gradeName({ grade }) {
  if (grade === "blunder") return gettext("Blunder");
  return grade === "mistake" ? gettext("Mistake") : gettext("Inaccuracy");
}
