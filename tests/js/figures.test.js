import assert from "node:assert/strict";
import { test } from "node:test";
import { greatestLuck, shareKept } from "../../frontend/static/js/analysis/figures.js";

test("an analysis's figures stay within 100% where the sums do not", () => {
  // Twice the cards give 70 points of chance, and twice a move halves it.
  const moves = /** @type {JudgedMove[]} */ ([
    { before: 0.1, chance: 0.1, luck: 0.7 },
    { before: 0.8, chance: 0.4, luck: -0.2 },
    { before: 0.2, chance: 0.1, luck: 0.7 },
    { before: 0.8, chance: 0.8, luck: 0.2 },
  ]);
  assert.equal(greatestLuck(moves), 0.7);
  assert.equal(shareKept(moves), 0.25);
});

test("a move without a real chance gives nothing away, and bad luck keeps its sign", () => {
  const moves = /** @type {JudgedMove[]} */ ([
    { before: 0.3, chance: 0.3, luck: -0.3 },
    { before: 0, chance: 0, luck: 0 },
  ]);
  assert.deepEqual([greatestLuck(moves), shareKept(moves)], [-0.3, 1]);
});
