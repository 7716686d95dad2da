/** A list with one item for each seat. An item glides when its place changes. */

import { prefersReducedMotion } from "../../play/board/motion.js";
import { append } from "../../shared/dom.js";
import { drawName } from "../rows.js";

const GLIDE = { duration: 500, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" };

/**
 * @param {HTMLElement} list
 * @param {(item: HTMLElement) => (row: PartyRow) => void} build fills a new item, and gives the
 *   function that updates it
 * @returns {(rows: PartyRow[]) => void}
 */
export function createSeatList(list, build) {
  /** @type {Map<number, {item: HTMLElement, update: (row: PartyRow) => void}>} */
  let entries = new Map();
  list.replaceChildren();

  /** @param {number} seat */
  function createEntry(seat) {
    const item = document.createElement("li");
    item.dataset.seat = String(seat);
    return { item, update: build(item) };
  }

  /** @param {HTMLElement[]} items */
  function arrange(items) {
    const old = /** @type {HTMLElement[]} */ ([...list.children]);
    if (old.length <= items.length && old.every((item, index) => item === items[index])) {
      return list.append(...items.slice(old.length));
    }
    const before = new Map(old.map((item) => [item, [item.offsetLeft, item.offsetTop]]));
    const focused = list.querySelector(":focus");
    list.replaceChildren(...items);
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    if (prefersReducedMotion()) return;
    const after = items.map((item) => [item.offsetLeft, item.offsetTop]);
    items.forEach((item, index) => {
      const [from, [x, y]] = [before.get(item), after[index]];
      if (!from) item.animate({ opacity: [0, 1] }, GLIDE);
      else item.animate({ translate: [`${from[0] - x}px ${from[1] - y}px`, "0 0"] }, GLIDE);
    });
  }

  return (rows) => {
    entries = new Map(rows.map(({ seat }) => [seat, entries.get(seat) ?? createEntry(seat)]));
    arrange([...entries.values()].map(({ item }) => item));
    for (const row of rows) entries.get(row.seat)?.update(row);
  };
}

/**
 * Adds a name to a list's item, and gives the function that updates it.
 *
 * @param {HTMLElement} item
 * @param {WallContext} context with `onPick`, the name is a button
 * @param {boolean} [marksBots]
 */
export function addName(item, { onPick }, marksBots = true) {
  const element = append(item, onPick ? "button" : "span");
  return (/** @type {PartyRow} */ row) => {
    drawName(element, row, marksBots && row.bot);
    if (onPick) element.onclick = () => onPick(row);
  };
}
