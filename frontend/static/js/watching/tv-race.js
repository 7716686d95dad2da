/** A race on TV: every racer's board, as far as spectators may see it, and who leads. */

import { drawTiles } from "../races/tiles.js";
import { request } from "../shared/api.js";
import { cardName, drawCard } from "../shared/cards.js";
import { append, find, readJson, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { connect } from "../shared/socket.js";
import { duration, pause } from "../shared/time.js";
import { aborted } from "./tv-programmes.js";
import { fitGrid, placesOf } from "./tv-standings.js";
import { Ticker } from "./tv-ticker.js";

/** The viewer gets this long to see the winner and the places. */
const RESULT_MS = 9000;
/** A narrower tile has no room for a sentence. */
const DENSE_REM = 9.25;

/** @type {ResizeObserver | undefined} */
let resizing;

/**
 * @param {Slot} slot
 * @param {string} id
 */
export async function runRace({ screen, cut, off }, id) {
  const ticker = new Ticker(find("#ticker"), off);
  /** @type {Race | null} */
  let shown = null;
  let endsAt = NaN;
  /** @type {Promise<unknown> | null} */
  let ending = null;

  /** @param {Race} race */
  function show(race) {
    screen.showCaption({
      programme: "race",
      label: gettext("Live"),
      who: screen.kindNames.race,
      url: `/races/${id}/`,
      action: gettext("Open this race"),
    });
    if (!shown) seat(race.racers, ticker, off);
    drawTiles(race.racers);
    drawPlaces(race);
    drawCardInPlay(race);
    ticker.follow(race, shown);
    shown = race;
    endsAt = Date.now() + Date.parse(race.ends_at ?? "") - Date.parse(race.now);
    drawClock();
    if (race.status !== "finished") return;
    screen.showLabel(gettext("Ended"));
    ending ??= pause(RESULT_MS);
  }

  function drawClock() {
    const seconds = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
    setText(find("#time-left"), shown?.status === "running" ? duration(seconds) : "");
  }

  const socket = connect(`/ws/races/${id}/`, ({ type, race, status }) => {
    if (type === "race") show(race);
    if (status === "reconnecting" && shown) screen.showLabel(gettext("Reconnecting…"));
  });
  const clock = setInterval(drawClock, 250);
  off.addEventListener("abort", () => {
    socket.close();
    clearInterval(clock);
  });

  await aborted(cut);
  if (!ending && !off.aborted) {
    // The lobby can tell of the race's end before the race's own socket does.
    const race = await request(`races/${id}`, undefined, RESULT_MS).catch(() => null);
    if (race?.status === "finished" && !off.aborted) show(race);
  }
  await ending;
}

/**
 * Gives each racer a tile, and listens to the commentary on their game.
 *
 * @param {Racer[]} racers
 * @param {Ticker} ticker
 * @param {AbortSignal} off
 */
function seat(racers, ticker, off) {
  /** @type {Record<number, string>} */
  const advisorNames = readJson("#advisor-names");
  const blank = /** @type {HTMLTemplateElement} */ (find("#racer")).content.children[0];
  const list = find(".tv-racers");
  list.replaceChildren();
  for (const { game, player, advisor } of racers) {
    const tile = /** @type {HTMLElement} */ (list.appendChild(document.importNode(blank, true)));
    tile.dataset.game = game ?? "";
    tile.classList.add("plate");
    const name = advisor ? advisorNames[advisor] : (player ?? gettext("Deleted account"));
    setText(find('[data-part="name"]', tile), name);
    tile.prepend(append(tile, "b", { className: "racer-place", role: "img" }));
    const socket = connect(`/ws/games/${game}/`, ({ type, remarks }) => {
      if (type === "commentary") ticker.hear(tile, remarks);
    });
    off.addEventListener("abort", () => socket.close());
  }
  // It outlasts the race, whose boards stay on a TV that is paused.
  resizing?.disconnect();
  resizing = new ResizeObserver(([{ contentRect }]) => arrange(list, contentRect));
  resizing.observe(find(".tv-race"));
}

/**
 * @param {HTMLElement} list
 * @param {DOMRectReadOnly} room
 */
function arrange(list, { width, height }) {
  const { columns, rows, size } = fitGrid(list.childElementCount, width, height);
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  list.style.setProperty("--columns", String(columns));
  list.style.setProperty("--rows", String(rows));
  list.classList.toggle("is-dense", size < DENSE_REM * rem);
}

/** @param {Race} race */
function drawPlaces(race) {
  const places = placesOf(race);
  find(".tv-racers").dataset.status = race.status;
  for (const [index, chip] of document.querySelectorAll(".racer-place").entries()) {
    const place = places[index];
    setText(chip, String(place ?? "–"));
    chip.ariaLabel = place ? format(gettext("Rank {place}"), { place }) : gettext("No rank yet");
    chip.parentElement?.classList.toggle("is-first", place === 1);
  }
}

/** The newest card that spectators may see: the slowest racer's. @param {Race} race */
function drawCardInPlay({ racers }) {
  const slowest = racers.find(({ state }) => state && !state.result && !state.ahead && state.card);
  const [holder, card] = [find("#race-card"), slowest?.state?.card ?? ""];
  if (holder.dataset.card === card) return;
  holder.dataset.card = card;
  holder.replaceChildren();
  holder.ariaLabel = card && cardName(card);
  if (card) drawCard(holder, card);
}
