import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { keepHistory, Replay } from "../../frontend/static/js/play/replay.js";
import { pass, placing, seat } from "./support.js";

/** The player took 0.1 s, 1 s, a minute and 0.5 s over the four moves. */
const STATES = [0, 100, 1100, 61_100, 61_600].map((elapsed_ms, version) =>
  placing({ version, elapsed_ms }),
);

/** A view at the newest of `STATES`. `respond` stands in for the API. */
function replaying(respond = async () => Response.json({ states: STATES })) {
  const fetch = mock.method(globalThis, "fetch", respond).mock;
  const place = seat(STATES.at(-1));
  const replay = new Replay(place.view, keepHistory(place.view), () => {});
  return { ...place, replay, fetch };
}

/** The version shown after each of these pauses. */
async function shownAfter(view, ...pauses) {
  const versions = [];
  for (const ms of pauses) {
    await pass(ms);
    versions.push(view.shown.version);
  }
  return versions;
}

test("steps count from the version asked for, while one request fetches them all", async () => {
  const { view, replay, fetch } = replaying();
  replay.stepTo(replay.position - 1);
  replay.stepTo(replay.position - 1);
  assert.deepEqual([replay.position, view.live], [2, true]);
  await pass();
  assert.deepEqual([replay.position, view.shown], [2, STATES[2]]);
  assert.deepEqual(
    fetch.calls.map((call) => call.arguments[0]),
    ["/api/v1/games/game/replay"],
  );
});

test("the position stays between the deal and the live game", async () => {
  const { view, replay } = replaying();
  replay.stepTo(-1);
  await pass();
  assert.deepEqual([replay.position, view.live], [0, false]);
  replay.stepTo(4);
  assert.deepEqual([replay.position, view.live], [4, true]);
});

test("a demonstration pauses, steps and plays like a replay, and stays at its end", async () => {
  const { view, replay } = replaying();
  const moves = async (ms) => (await pass(ms), view.shown.demo?.move);
  replay.demonstrate([placing(), placing(), placing({ phase: "won" })]);
  assert.deepEqual([await moves(550), replay.end], [1, 2]);
  replay.pause();
  assert.equal(await moves(2000), 1);
  replay.stepTo(0);
  assert.equal(await moves(0), 0);
  replay.play();
  assert.deepEqual([await moves(2000), replay.playing], [2, false]);
  replay.leave();
  assert.deepEqual([await moves(0), view.live, replay.end], [undefined, true, 4]);
});

test("going live outranks a step that is still being fetched", async () => {
  const { view, replay } = replaying();
  replay.stepTo(1);
  replay.stepTo(Infinity);
  await pass();
  assert.deepEqual([replay.position, view.live], [4, true]);
});

test("an earlier position stays put while the game goes on", async () => {
  const { view, replay, answer, fetch } = replaying();
  answer(placing({ version: 5 }));
  replay.stepTo(4);
  await pass();
  answer(placing({ version: 6 }));
  assert.deepEqual([replay.position, view.shown, fetch.callCount()], [4, STATES[4], 0]);
});

test("playing keeps the player's rhythm within bounds, and ends live", async () => {
  const { view, replay } = replaying();
  replay.play();
  const shown = await shownAfter(view, 399, 1, 999, 1, 1499, 1, 499, 1);
  assert.deepEqual(shown, [0, 1, 1, 2, 2, 3, 3, 4]);
  assert.deepEqual([replay.playing, view.live], [false, true]);
});

test("the speed divides the pauses, and goes round", async () => {
  const { view, replay } = replaying();
  const speeds = [1, 2, 3, 4, 5].map(() => (replay.changeSpeed(), replay.speed));
  assert.deepEqual(speeds, [2, 4, 0.5, 1, 2]);
  replay.play();
  assert.deepEqual(await shownAfter(view, 199, 1), [0, 1]);
});

test("a paused replay goes on from where it was", async () => {
  const { view, replay } = replaying();
  replay.play();
  await pass(400);
  replay.pause();
  assert.deepEqual(await shownAfter(view, 2000), [1]);
  replay.play();
  assert.deepEqual(await shownAfter(view, 0, 1000), [1, 2]);
});

test("a new state leaves a replay playing, and any other preview pauses it", async () => {
  const { view, replay, answer } = replaying();
  replay.play();
  await pass();
  answer(placing({ version: 5 }));
  assert.equal(replay.playing, true);
  view.preview(placing({ version: 3 }));
  assert.deepEqual([await shownAfter(view, 2000), replay.playing], [[3], false]);
});

test("a failed fetch is told, and the next step asks again", async () => {
  const { view, replay, said, fetch } = replaying(async () => new Response("", { status: 503 }));
  replay.play();
  await pass();
  assert.deepEqual(said, ["The earlier moves could not be loaded."]);
  assert.deepEqual([replay.playing, replay.position], [false, 4]);
  fetch.mockImplementation(async () => Response.json({ states: STATES }));
  replay.stepTo(3);
  assert.deepEqual(await shownAfter(view, 0), [3]);
});
