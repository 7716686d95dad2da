/** A game of turns: the server says when the next card comes, and moves for whoever is late. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { MoveInput } from "../../frontend/static/js/play/input.js";
import { report } from "../../frontend/static/js/play/wording.js";
import { board, clearing, pass, placing, seat } from "./support.js";

const second = placing({
  version: 1,
  board: board("4D"),
  card: "8S",
  stock: 51,
  legal: placing().legal.slice(1),
  last: { type: "place", cells: [0] },
});
const waiting = { ...second, waiting: true, card: null, legal: [] };

function hand(state) {
  const seated = seat(state, { inTurns: true });
  const input = new MoveInput(seated.view, { lift() {}, shake() {} }, () => {});
  return { ...seated, input, cells: () => seated.sent.map(({ cell }) => cell) };
}

test("a tap before the answer or during the wait never places the next card", async () => {
  const { input, answer, cells, said, view } = hand(placing());
  input.tap(0, false);
  input.tap(1, false);
  assert.deepEqual(view.queued, []);
  answer(waiting);
  input.tap(2, false);
  answer(second);
  await pass(2000);
  assert.deepEqual([cells(), said], [[0], []]);
});

test("a new turn's card, which has the same version, can be placed after a moment", async () => {
  const { input, answer, cells } = hand(placing());
  input.tap(0, false);
  answer(waiting);
  await pass(1000);
  answer(second);
  await pass(249);
  input.tap(1, false);
  await pass(1);
  input.tap(2, false);
  assert.deepEqual(cells(), [0, 2]);
});

test("a tap for a card that the server has just placed does not place the next", async () => {
  const { input, answer, cells } = hand(placing());
  answer(second);
  await pass(699);
  input.tap(1, false);
  await pass(1);
  input.tap(2, false);
  assert.deepEqual(cells(), [2]);
});

test("a move that comes after the server's is dropped", async () => {
  const { input, answer, cells, view } = hand(placing());
  input.tap(5, false);
  view.receive({ type: "error", code: "stale", message: "Too late.", version: 0 });
  answer(second);
  await pass(3000);
  assert.deepEqual([cells(), view.shown.board], [[5], second.board]);
});

test("an unanswered move is not carried into another game", async () => {
  const { input, answer, cells, view } = hand(placing());
  input.tap(5, false);
  answer(placing({ id: "next", card: "9C" }));
  await pass(3000);
  assert.deepEqual([cells(), view.shown.card], [[5], "9C"]);
});

test("the removals of one clearing need no pause between them", () => {
  const { input, answer, sent, view } = hand(clearing());
  input.tap(2, false);
  answer(view.shown);
  input.tap(5, false);
  assert.equal(sent.length, 2);
});

test("a screen reader hears each turn when it begins, and not before", () => {
  assert.equal(report(placing(), waiting, true), "");
  assert.equal(report(waiting, second, true), "Next card: 8 of spades.");
  assert.equal(
    report(clearing({ waiting: true, legal: [] }), clearing(), true),
    "Clear. Remove tens, and pairs that make ten. 4 possible removals.",
  );
});
