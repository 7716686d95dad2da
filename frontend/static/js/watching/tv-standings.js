/** Who leads a race, and how its boards share a screen. */

/** A tile's width for its height, with its lines of text. */
const TILE_RATIO = 0.6;

/**
 * Each racer's place: the final one, or else by the score and the lives that spectators see.
 * While all are level, nobody has one.
 *
 * @param {Pick<Race, "status" | "racers">} race
 */
export function placesOf({ status, racers }) {
  if (status === "finished") return racers.map(({ place }) => place);
  /** @type {(one: Racer, other: Racer) => boolean} */
  const beats = (one, other) =>
    (one.score - other.score || (one.lives ?? 0) - (other.lives ?? 0)) > 0;
  const places = racers.map((racer) => 1 + racers.filter((other) => beats(other, racer)).length);
  return places.map((place) => (Math.max(...places) > 1 ? place : null));
}

/**
 * The columns and rows that make the tiles largest, and about how wide a tile then is.
 *
 * @param {number} count
 * @param {number} width
 * @param {number} height
 */
export function fitGrid(count, width, height) {
  const grids = Array.from({ length: count }, (_, index) => {
    const rows = index + 1;
    const columns = Math.ceil(count / rows);
    return { columns, rows, size: Math.min(width / columns, (TILE_RATIO * height) / rows) };
  });
  return grids.reduce((best, grid) => (grid.size > best.size ? grid : best));
}
