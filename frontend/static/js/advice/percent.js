import { language } from "../i18n.js";

const [fine, coarse] = [1, 0].map(
  (digits) =>
    new Intl.NumberFormat(language, {
      style: "percent",
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    }),
);

/**
 * Only what is certain reads as 0% or 100%.
 *
 * @param {number} chance
 */
export function percent(chance) {
  if (chance === 0 || chance === 1) return coarse.format(chance);
  return chance < 0.001 ? `< ${fine.format(0.001)}` : fine.format(Math.min(chance, 0.999));
}

/**
 * Where a chance lies on a bar or a graph. Most are small, so those get more of the room.
 *
 * @param {number} chance
 */
export function scaled(chance) {
  return Math.sqrt(chance);
}
