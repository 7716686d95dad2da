/** The racers' small boards, each with its score, its lives and how far its player has come. */

import { Board } from "../play/board/board.js";
import { showHearts } from "../play/hearts.js";
import { costALife, costlyCells, isBlocked } from "../play/states.js";
import { find, setText } from "../shared/dom.js";
import { format, gettext, ngettext } from "../shared/i18n.js";

const DECK = 52;

/** @type {WeakMap<Element, Board>} */
const boards = new WeakMap();
/** Each tile's state, and the version before it. @type {WeakMap<Element, Racer["state"][]>} */
const latest = new WeakMap();

/** Draws each of these racers who has a tile on the page. @param {Racer[]} racers */
export function drawTiles(racers) {
  for (const racer of racers) {
    const tile = tileOf(racer);
    if (tile && racer.state) draw(tile, racer, racer.state);
  }
}

/**
 * A sentence for each racer whose result, or lost life, has just become visible.
 *
 * @param {Race} race
 * @param {Race} before
 */
export function newsOf(race, before) {
  return race.racers.flatMap((racer, index) => {
    const name = tileOf(racer)?.querySelector('[data-part="name"]')?.textContent;
    const earlier = before.racers[index];
    if (!name || earlier?.state?.result) return [];
    const { score, lives } = racer;
    if (racer.state?.result) {
      const text =
        lives === null
          ? gettext("{name} has finished with {score} of 52.")
          : gettext("{name} has finished with {score} of 52, and {lives} of 3 lives.");
      return format(text, { name, score, lives: lives ?? 0 });
    }
    const hasLostOne = lives !== null && lives < (earlier?.lives ?? 0);
    return hasLostOne ? format(gettext("{name} has lost a life."), { name }) : [];
  });
}

/** @param {Racer} racer */
function tileOf({ game }) {
  return /** @type {HTMLElement | null} */ (document.querySelector(`.racer[data-game="${game}"]`));
}

/**
 * @param {HTMLElement} tile
 * @param {Racer} racer
 * @param {NonNullable<Racer["state"]>} state
 */
function draw(tile, racer, state) {
  const part = (/** @type {string} */ name) => find(`[data-part="${name}"]`, tile);
  const board = boards.get(tile) ?? Board.create(part("board"));
  boards.set(tile, board);
  board.show(state);
  board.mark({ costly: costlyCells(state) });
  const [shown = null, earlier = null] = latest.get(tile) ?? [];
  const before = shown?.version === state.version ? earlier : shown;
  latest.set(tile, [state, before]);
  const turned = DECK - state.stock + (state.card ? 1 : 0);
  tile.style.setProperty("--shown", String(turned / DECK));
  tile.style.setProperty("--turned", String(Math.min(1, (turned + state.ahead) / DECK)));
  tile.dataset.outcome = state.result?.outcome ?? "";
  tile.dataset.version = String(state.version);
  part("bot").hidden = !racer.bot;
  setText(part("score"), String(racer.score));
  showHearts(tile, { ...state, lives: racer.lives });
  const danger = state.result || state.ahead ? "" : dangerText(before, state);
  part("doing").classList.toggle("is-danger", Boolean(danger));
  setText(part("doing"), danger || progressText(racer, state, turned));
}

/**
 * @param {Racer["state"]} before
 * @param {NonNullable<Racer["state"]>} state
 */
function dangerText(before, state) {
  if (isBlocked(state)) return gettext("Blocked");
  return costALife(before, state) ? gettext("Life lost") : "";
}

/**
 * @param {Racer} racer
 * @param {NonNullable<Racer["state"]>} state
 * @param {number} turned
 */
function progressText({ place }, { result, ahead: count }, turned) {
  if (result) {
    const outcome = {
      won: gettext("Won!"),
      lost: gettext("Stuck"),
      resigned: gettext("Given up"),
      assisted: gettext("With help"),
    }[result.outcome];
    return place ? `${format(gettext("Rank {place}"), { place })} · ${outcome}` : outcome;
  }
  if (count) return format(ngettext("{count} card ahead", "{count} cards ahead", count), { count });
  return format(gettext("Card {turned} of 52"), { turned });
}
