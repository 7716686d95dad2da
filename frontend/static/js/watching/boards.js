/** The games being played, as small boards. A game keeps its place for as long as it lasts. */

import { Board } from "../play/board/board.js";
import { find, readJson, setText } from "../shared/dom.js";
import { emblem } from "../shared/emblem.js";
import { format, gettext, ngettext } from "../shared/i18n.js";
import { drawLives } from "../shared/lives.js";
import { onLobby } from "./connection.js";

const root = find("#live-boards");
const list = find("#live-boards .tiles");
const template = /** @type {HTMLTemplateElement} */ (find("#live-boards template"));
/** @type {Record<string, string>} */
const kindNames = readJson("#kind-names");

/** @type {Map<string, Tile>} */
const tiles = new Map();

/** Two hundred boards would be thousands of cards, so only those near the screen are drawn. */
const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      tiles.get(target.getAttribute("data-game") ?? "")?.setInView(isIntersecting);
    }
  },
  { rootMargin: "50%" },
);

/** @type {(parent: Element, name: string) => HTMLElement} */
const part = (parent, name) => find(`[data-part="${name}"]`, parent);

class Tile {
  /** @type {Board | null} */
  #board = null;
  #cards = "";
  #inView = false;

  /**
   * @param {string} id
   * @param {Element} element
   */
  constructor(id, element) {
    this.element = element;
    this.link = /** @type {HTMLAnchorElement} */ (element.firstElementChild);
    element.setAttribute("data-game", id);
    tiles.set(id, this);
    nearScreen.observe(element);
  }

  /**
   * @param {LobbyRow} row
   * @param {number | null} lives
   */
  show([id, player, kind, bot, score, cards, watchers], lives) {
    const { element } = this;
    element.classList.toggle("is-locked", cards === null);
    this.link.href = cards === null ? "/daily/" : `/games/${id}/`;
    const name = part(element, "player");
    setText(name, player ?? gettext("Guest"));
    if (player && !name.previousElementSibling) name.before(emblem(player));
    setText(part(element, "kind"), kindNames[kind]);
    setText(part(element, "score"), String(score ?? ""));
    setText(part(element, "watchers"), String(watchers));
    drawLives(part(element, "board"), lives);
    part(element, "bot").hidden = !bot;
    part(element, "audience").hidden = watchers === 0;
    if (this.#cards === (cards ?? "")) return;
    this.#cards = cards ?? "";
    this.#draw();
  }

  /** @param {boolean} inView */
  setInView(inView) {
    this.#inView = inView;
    this.#draw();
  }

  #draw() {
    if (!this.#inView) return;
    this.#board ??= Board.create(part(this.element, "board"));
    const cards = this.#cards.match(/../g) ?? [];
    this.#board.show({ board: cards.map((card) => (card === "--" ? null : card)) });
  }
}

/** @param {LobbyGames} message */
function show({ games, lives, total, at_open_table: people }) {
  const ids = new Set(games.map(([id]) => id));
  const gone = [...tiles].filter(([id]) => !ids.has(id));
  const vacant = gone.map(([, { element }]) => element);
  const hadFocus = vacant.find((element) => element.contains(document.activeElement));
  const focusAt = hadFocus ? [...list.children].indexOf(hadFocus) : -1;
  for (const [id, { element }] of gone) {
    tiles.delete(id);
    nearScreen.unobserve(element);
  }
  for (const [index, row] of games.entries()) {
    (tiles.get(row[0]) ?? add(row[0], vacant.shift())).show(row, lives[index]);
  }
  for (const element of vacant) element.remove();
  if (hadFocus) {
    const successor = list.children[focusAt] ?? list.lastElementChild ?? root;
    successor.querySelector("a")?.focus({ preventScroll: true });
  }

  const count = total - games.length;
  const more = ngettext("And {count} more game.", "And {count} more games.", count);
  setText(part(root, "more"), format(more, { count }));
  part(root, "more").hidden = count === 0;

  const seated = ngettext(
    "{count} person is at the table.",
    "{count} people are at the table.",
    people,
  );
  setText(part(root, "people"), format(seated, { count: people }));
  part(root, "people").hidden = people === 0;
}

/**
 * @param {string} id
 * @param {Element} [place] the tile of a game that has gone
 */
function add(id, place) {
  const element = document.importNode(template.content.children[0], true);
  if (place) place.replaceWith(element);
  else list.append(element);
  return new Tile(id, element);
}

for (const element of list.children) new Tile(element.getAttribute("data-game") ?? "", element);
onLobby("games", show);
onLobby("connection", ({ status }) => (part(root, "offline").hidden = status !== "reconnecting"));
