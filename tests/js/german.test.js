import assert from "node:assert/strict";
import { test } from "node:test";

// What a German page has set up before its modules load.
globalThis.document = { documentElement: { lang: "de" } };
globalThis.django = {
  catalog: {
    Lost: "Verloren",
    "order\x04Place": "Lege",
    "{count} card": ["{count} Karte", "{count} Karten"],
  },
  pluralidx: (count) => Number(count !== 1),
};
const { format, gettext, list, ngettext, pgettext } =
  await import("../../frontend/static/js/shared/i18n.js");

test("texts come from the catalog, by context, or else stay English", () => {
  const texts = [gettext("Lost"), pgettext("order", "Place"), gettext("Place")];
  assert.deepEqual(texts, ["Verloren", "Lege", "Place"]);
});

test("plurals, numbers and lists are the reader's", () => {
  const cards = (count) => format(ngettext("{count} card", "{count} cards", count), { count });
  assert.equal(list.format([1, 1000].map(cards)), "1 Karte und 1.000 Karten");
});
