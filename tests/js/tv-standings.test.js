import assert from "node:assert/strict";
import { test } from "node:test";
import { fitGrid, placesOf } from "../../frontend/static/js/watching/tv-standings.js";

const running = (...racers) => ({
  status: "running",
  racers: racers.map(([score, lives]) => ({ score, lives, place: null })),
});

test("places go by score and then by lives, and a tie shares one", () => {
  assert.deepEqual(placesOf(running([9, 3], [10, 1], [10, 2], [9, 3])), [3, 2, 1, 3]);
  assert.deepEqual(placesOf(running([4, null], [5, null])), [2, 1]);
});

test("nobody leads while all are level, and the final places are the referee's", () => {
  assert.deepEqual(placesOf(running([4, 3], [4, 3])), [null, null]);
  const racers = [2, 1].map((place) => ({ score: 52, lives: 3, place }));
  assert.deepEqual(placesOf({ status: "finished", racers }), [2, 1]);
});

test("the grid follows the shape of the screen", () => {
  const shape = (...room) => [fitGrid(...room).columns, fitGrid(...room).rows];
  assert.deepEqual(shape(2, 1400, 1000), [2, 1]);
  assert.deepEqual(shape(8, 1400, 1000), [4, 2]);
  assert.deepEqual(shape(8, 380, 640), [3, 3]);
});
