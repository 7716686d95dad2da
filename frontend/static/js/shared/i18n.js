/** Translations for scripts. The page loads Django's catalog first, unless it is in English. */

/** @type {{catalog?: Record<string, string | string[]>, pluralidx?: (count: number) => number}} */
const django = Reflect.get(globalThis, "django") ?? {};

/** The page's language, for `Intl`. */
export const language = globalThis.document?.documentElement.lang || "en";
export const list = new Intl.ListFormat(language);
export const wholePercent = new Intl.NumberFormat(language, { style: "percent" });

/**
 * @param {string} key
 * @param {number} form
 */
function lookUp(key, form) {
  const entry = django.catalog?.[key];
  return Array.isArray(entry) ? entry[form] : entry;
}

/** @param {string} message */
export function gettext(message) {
  return lookUp(message, 0) ?? message;
}

/**
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 */
export function ngettext(singular, plural, count) {
  return lookUp(singular, django.pluralidx?.(count) ?? 0) ?? (count === 1 ? singular : plural);
}

/**
 * @param {string} context
 * @param {string} message
 */
export function pgettext(context, message) {
  return lookUp(`${context}\x04${message}`, 0) ?? message;
}

/**
 * Fills in each `{name}`. Numbers are written the reader's way.
 * @param {string} template
 * @param {Record<string, string | number>} values
 */
export function format(template, values) {
  return template.replace(/\{(\w+)\}/g, (placeholder, name) => {
    const value = values[name] ?? placeholder;
    return typeof value === "number" ? value.toLocaleString(language) : value;
  });
}

const tenthsPercent = new Intl.NumberFormat(language, {
  style: "percent",
  minimumFractionDigits: 1,
});

/** Never rounds a chance to 0% or 100%. @param {number} chance */
export function percent(chance) {
  if (chance === 0 || chance === 1) return wholePercent.format(chance);
  return chance < 0.001
    ? `< ${tenthsPercent.format(0.001)}`
    : tenthsPercent.format(Math.min(chance, 0.999));
}
