/** Draws and names cards. A drawing fills its element's width, and is hidden from screen readers. */

import { format, gettext, pgettext } from "./i18n.js";

const SVG = "http://www.w3.org/2000/svg";
export const RANKS = "A23456789TJQK";

/** @type {Record<string, string>} */
const INDICES = {
  T: "10",
  J: pgettext("card index", "J"),
  Q: pgettext("card index", "Q"),
  K: pgettext("card index", "K"),
};

/** @type {Record<string, string>} */
const RANK_NAMES = {
  A: gettext("ace"),
  T: "10",
  J: gettext("jack"),
  Q: gettext("queen"),
  K: gettext("king"),
};

/** @type {Record<string, string>} */
const SUIT_NAMES = {
  C: gettext("clubs"),
  D: gettext("diamonds"),
  H: gettext("hearts"),
  S: gettext("spades"),
};

/**
 * What a card of this rank shows in its corner: `"T"` is "10", and `"Q"` is "D" in German.
 * @param {string} rank
 */
export function rankIndex(rank) {
  return INDICES[rank] ?? rank;
}

/** A rank as it is spoken: "queen", "7". @param {string} rank */
export function rankName(rank) {
  return RANK_NAMES[rank] ?? rank;
}

/** A card as it is spoken: "queen of hearts". @param {string} card */
export function cardName(card) {
  return format(gettext("{rank} of {suit}"), {
    rank: rankName(card[0]),
    suit: SUIT_NAMES[card[1]],
  });
}

/**
 * Replaces the element's content with a card.
 * @param {Element} element
 * @param {string} card such as `"KH"`
 */
export function drawCard(element, card) {
  const [rank, suit] = card;
  const parts = { art: `art-${card}`, rank: `rank-${rankIndex(rank)}`, suit: `suit-${suit}` };
  element.replaceChildren(
    cardElement(`suit-${suit}${"KQJ".includes(rank) ? " face-card" : ""}`, parts),
  );
}

/** Replaces the element's content with the back of a card. @param {Element} element */
export function drawBack(element) {
  element.replaceChildren(cardElement("card-back", { art: "back" }));
}

/**
 * Replaces the element's content with the mark of an empty cell, in the colour of its text.
 * @param {Element} element
 * @param {string} mark `"K"`, `"Q"` or `"J"`; anything else leaves the cell blank
 */
export function drawMark(element, mark) {
  if (!"KQJ".includes(mark)) return element.replaceChildren();
  const svg = picture({ sign: `mark-${mark}`, letter: `rank-${rankIndex(mark)}` });
  svg.classList.add("card-mark");
  element.replaceChildren(svg);
}

/**
 * @param {string} classes
 * @param {Record<string, string>} parts
 */
function cardElement(classes, parts) {
  const card = document.createElement("span");
  card.className = `playing-card ${classes}`;
  card.append(picture(parts));
  return card;
}

/**
 * @param {Record<string, string>} parts each part's class, and its id in the deck
 * @param {string} [viewBox] by default, that of a card
 */
export function picture(parts, viewBox = "0 0 150 200") {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  for (const [name, id] of Object.entries(parts)) {
    const use = svg.appendChild(document.createElementNS(SVG, "use"));
    use.setAttribute("class", name);
    use.setAttribute("href", `${document.documentElement.dataset.deckUrl}#${id}`);
  }
  return svg;
}
