import { language, wholePercent } from "./i18n.js";

const fine = new Intl.NumberFormat(language, { style: "percent", minimumFractionDigits: 1 });

/**
 * Only what is certain reads as 0% or 100%.
 *
 * @param {number} chance
 */
export function percent(chance) {
  if (chance === 0 || chance === 1) return wholePercent.format(chance);
  return chance < 0.001 ? `< ${fine.format(0.001)}` : fine.format(Math.min(chance, 0.999));
}
