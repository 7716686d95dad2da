/** Games with lives: the move that costs one, and what the page says about it. */

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { better, hindsight, verdict } from "../../frontend/static/js/analysis/verdict.js";
import { hintReason } from "../../frontend/static/js/play/hint.js";
import { whyNotPicked, whyNotPlaced } from "../../frontend/static/js/play/illegal-moves.js";
import { MoveInput } from "../../frontend/static/js/play/input.js";
import { fitsDeal } from "../../frontend/static/js/play/seal.js";
import { costALife, removalsOf } from "../../frontend/static/js/play/states.js";
import { report, resultInWords, situation } from "../../frontend/static/js/play/wording.js";
import { blocked, pass, seat } from "./support.js";

/** One move earlier: the four of diamonds is about to take the last corner. */
const approaching = blocked({
  version: 7,
  board: blocked().board.with(12, null),
  card: "4D",
  stock: 45,
  legal: [[1], [2], [12]],
  last: { type: "place", cells: [15] },
});

/** One move later: the king has pushed the seven out. */
const pushed = blocked({
  version: 9,
  lives: 2,
  board: blocked().board.with(3, "KH"),
  card: "7C",
  legal: [[1], [2]],
  last: { type: "place", cells: [3] },
});

function hand(state) {
  const seated = seat(state);
  return { ...seated, input: new MoveInput(seated.view, { lift() {}, shake() {} }, () => {}) };
}

const cellsSent = (sent) => sent.map(({ cell }) => cell);

describe("a blocked face card", () => {
  test("is placed by a tap, and the number card is back before the server answers", () => {
    const { view, input, sent } = hand(blocked());
    input.tap(3, false);
    assert.deepEqual(sent, [{ type: "place", cell: 3, version: 8 }]);
    const { board, card, stock, lives } = view.shown;
    assert.deepEqual([board, card, stock, lives], [pushed.board, "7C", 44, 2]);
    assert.deepEqual(removalsOf(blocked()), []);
  });

  test("is not placed by a gesture that was made before it turned up", () => {
    const { view, input, sent, said, answer } = hand(approaching);
    input.tap(12, false);
    input.tap(3, false);
    input.drop("stock", [3]);
    answer(blocked());
    assert.deepEqual([cellsSent(sent), view.queued, said], [[12], [], []]);
  });

  test("is not placed until the player has had time to see it", async () => {
    const { input, sent, answer } = hand(approaching);
    answer(blocked());
    await pass(399);
    input.tap(3, false);
    assert.deepEqual(sent, []);
    await pass(1);
    input.tap(3, false);
    assert.deepEqual(cellsSent(sent), [3]);
  });

  test("can be placed at once after a hint", () => {
    const { input, sent, answer } = hand(blocked());
    answer(blocked({ version: 9, last: { type: "hint", cells: [3] } }));
    input.tap(3, false);
    assert.deepEqual(cellsSent(sent), [3]);
  });

  test("takes the cell that it is dropped on, and none that it only grazes", () => {
    const { input, sent, said } = hand(blocked());
    input.drop("stock", [2, 3]);
    assert.deepEqual([sent, said], [[], ["Kings go only in the corners."]]);
    input.drop("stock", [12, 13]);
    assert.deepEqual(cellsSent(sent), [12]);
  });

  test("stays on the board until the server has taken it back", () => {
    const { view } = seat(pushed);
    view.act({ type: "undo" });
    assert.deepEqual([view.shown.board, view.shown.card], [pushed.board, "7C"]);
  });

  test("explains what it cannot do", () => {
    assert.equal(whyNotPlaced(blocked(), 0), "Only a number card can make room.");
    assert.match(whyNotPicked(blocked(), 3), /^Put the face card on the number card/);
    const free = { ...approaching, card: "KH", legal: [[12]] };
    assert.equal(whyNotPlaced(free, 3), "This card still has a free cell, so keep your life.");
  });

  test("has a hint that names the card to move", () => {
    const reason = hintReason({ code: "pushes_out", card: "7C" });
    assert.equal(reason, "Put it on the 7 of clubs. That leaves the best chance.");
  });
});

test("only the step from the blocked card to the next position counts as losing a life", () => {
  assert.ok(costALife(blocked(), pushed));
  for (const before of [null, approaching, pushed]) assert.ok(!costALife(before, pushed));
  assert.ok(!costALife(pushed, blocked()));
});

test("the situation says what a life costs, and how many were left", () => {
  const out = { phase: "lost", reason: "no_place", lives: 0, legal: [], result: {} };
  for (const [state, plays, expected] of [
    [blocked(), true, "Blocked: Put it on a marked card. That costs a life."],
    [blocked({ lives: 1 }), true, "Blocked: Put it on a marked card. That costs the last life."],
    [blocked(), false, "Blocked: No corner is free for this king. That costs a life."],
    [pushed, true, "Life lost: The 7 of clubs made room. Place it again."],
    [blocked(out), false, "Lost: No corner is free for this king. No life is left."],
    [blocked({ phase: "won" }), true, "Won!: Flawless, with all three lives."],
    [blocked({ phase: "won", lives: 0 }), true, "Won!: With no life to spare."],
  ]) {
    assert.equal(situation(state, plays, {}, blocked()).join(": "), expected);
  }
});

test("losing the last life says what the next blocked card does", () => {
  assert.match(
    report(blocked({ lives: 1 }), { ...pushed, lives: 0 }, true),
    /^Last life lost. 0 of 3 lives. The next blocked face card ends the game. Next card: 7 of/,
  );
});

test("a screen reader hears the cards that can make room, and then the lives", () => {
  assert.equal(
    report(approaching, blocked(), true),
    "Blocked. Next card: king of hearts. Put it on a marked card. That costs a life. " +
      "Marked: 7 of clubs, row 1, column 4; 4 of diamonds, row 4, column 1.",
  );
  assert.equal(
    report(blocked(), pushed, true),
    "Life lost. 2 of 3 lives. The 7 of clubs made room. Place it again.",
  );
});

test("a result with help names its time only under rules without lives", () => {
  const result = { outcome: "assisted", score: 20, lives: 2, time_ms: 62_000 };
  assert.equal(resultInWords(result), "Result: 20 of 52, with help");
  assert.equal(resultInWords({ ...result, lives: null }), "Result: 20 of 52 in 1:02, with help");
});

test("the seal allows for a card that was pushed out, and for no other card out of turn", () => {
  const deal = ["KS", "7C", "2H", "9S", "6C", "5D", "KD", "4D", "KH", "3S"];
  const fits = (changes) => fitsDeal({ ...pushed, stock: 2, ...changes }, deal);
  assert.ok(fits({}));
  for (const changes of [{ card: "3S" }, { card: "2H" }, { lives: null }, { stock: 1 }]) {
    assert.ok(!fits(changes), JSON.stringify(changes));
  }
});

test("an analysis says what cost the first life", () => {
  const move = { type: "place", cards: ["7C"], best: [5], before: 0.2, cost: 0.1 };
  const moves = [1, 2, 3, 4].map((version) => ({ ...move, version, costs_life: version === 4 }));
  const found = { verdict: "mistake", moves, first_life: 3, costliest: 2, fatal_move: 2 };
  const says = (changes) => verdict({ ...found, ...changes }, { state: pushed, options: {} });
  assert.match(says({}), /^Better moves might have saved the first life. Move 2 cost the most/);
  assert.match(says({ fatal_move: 1 }), /^After move 1, a life had to go. Later, move 2/);
  assert.match(says({ verdict: "unlucky" }), /^The first life was lost to bad luck/);
  assert.match(says({ moves: moves.slice(0, 3) }), /^Move 2 cost the most/);
  assert.match(hindsight(found, "lives"), /won without losing a life before move 2/);
  const advice = better({ ...move, best: [12], costs_life: true }, blocked());
  assert.equal(advice, "the 4 of diamonds should have made room.");
});
