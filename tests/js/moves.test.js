/** The way of a move through a view: shown at once, sent in order, and kept until answered. */

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { MoveInput } from "../../frontend/static/js/play/input.js";
import { GameView } from "../../frontend/static/js/play/view.js";
import { board, clearing, pass, placing, seat } from "./support.js";

const place = (cell) => ({ type: "place", cell });
const remove = (...cells) => ({ type: "remove", cells });
const refusal = (code, version) => ({ type: "error", code, message: `No: ${code}`, version });
const versions = (actions) => actions.map(({ version }) => version);

/** The server's answer to the first card being placed in the top row. */
function placed(cell) {
  const legal = placing().legal.filter(([free]) => free !== cell);
  const last = { type: "place", cells: [cell] };
  return placing({
    version: 1,
    board: board().with(cell, "4D"),
    card: "8S",
    stock: 51,
    legal,
    last,
  });
}

describe("an action", () => {
  test("moves the cards at once, and the other parts after the frame", async () => {
    const { view, sent } = seat(placing());
    const events = [];
    for (const type of ["cards", "show"]) view.on(type, () => events.push(type));
    view.act(place(0));
    assert.deepEqual(sent, [{ type: "place", cell: 0, version: 0 }]);
    assert.deepEqual([view.shown.board, view.shown.card], [board("4D"), null]);
    assert.deepEqual([view.certain.board, events], [board(), ["cards"]]);
    await pass(20);
    assert.deepEqual(events, ["cards", "show"]);
  });

  test("is sent again, with a ping, until it is answered", async () => {
    const { view, sent, ping, answer } = seat(placing());
    view.act(place(0));
    await pass(1499);
    assert.equal(sent.length, 1);
    await pass(1501);
    assert.deepEqual([versions(sent), ping.mock.callCount()], [[0, 0, 0], 2]);
    answer(placed(0));
    await pass(3000);
    assert.deepEqual([sent.length, view.settled, view.shown.card], [3, true, "8S"]);
  });

  test("is sent again at once on a new connection", () => {
    const { view, sent } = seat(placing());
    view.act(place(0));
    view.receive({ type: "connection", status: "reconnecting" });
    assert.equal(sent.length, 1);
    view.receive({ type: "connection", status: "open" });
    assert.deepEqual(versions(sent), [0, 0]);
  });

  test("outlasts a state that does not answer it", () => {
    const { view, sent, answer } = seat(placing());
    view.act(place(0));
    answer(placing());
    assert.deepEqual([sent.length, view.shown.board], [1, board("4D")]);
  });

  test("follows an unanswered one at once only if it is a removal", () => {
    const { view, sent, answer } = seat(clearing());
    view.act(remove(2));
    view.act(remove(0, 9));
    view.act({ type: "undo" });
    assert.deepEqual(versions(sent), [16, 17]);
    answer(clearing({ version: 17, last: remove(2) }));
    assert.deepEqual(versions(sent), [16, 17]);
    answer(clearing({ version: 18, last: remove(0, 9) }));
    assert.deepEqual(versions(sent), [16, 17, 18]);
  });

  test("is dropped when another tab has moved first", () => {
    const { view, answer } = seat(clearing());
    view.act(remove(2));
    view.act(remove(0, 9));
    const other = clearing({ version: 17, last: remove(5) });
    answer(other);
    assert.deepEqual([view.settled, view.shown], [true, other]);
  });

  test("is taken back when refused, with all that builds on it", () => {
    const { view, said } = seat(clearing());
    for (const action of [remove(2), remove(5), remove(0, 9)]) view.act(action);
    view.receive(refusal("illegal", 17));
    assert.deepEqual([view.shown.removed, said], [["TC"], ["No: illegal"]]);
  });

  for (const code of ["stale", "too_fast", "unavailable"]) {
    test(`is kept without a word after the refusal ${code}`, async () => {
      const { view, sent, said } = seat(placing());
      view.act(place(0));
      view.receive(refusal(code, 0));
      await pass(1500);
      assert.deepEqual([versions(sent), said], [[0, 0], []]);
    });
  }

  test("may be answered while it is being sent", async () => {
    const sent = [];
    const view = new GameView(null, {
      state: placing(),
      send(action) {
        sent.push(action);
        view.receive({ type: "state", state: placed(action.cell) });
      },
    });
    view.act(place(3));
    await pass(2000);
    assert.deepEqual([sent.length, view.settled, view.shown], [1, true, placed(3)]);
  });

  test("that undoes shows the cards back where they were", () => {
    const first = seat(placed(0)).view;
    first.act({ type: "undo" });
    assert.deepEqual([first.shown.board, first.shown.card, first.shown.stock], [board(), "4D", 52]);

    const second = seat(clearing()).view;
    second.act(remove(0, 9));
    second.act({ type: "undo" });
    assert.deepEqual([second.shown.board, second.shown.removed], [clearing().board, []]);
  });
});

describe("a gesture", () => {
  const handAt = (view) => new MoveInput(view, { lift() {}, shake() {} }, () => {});

  test("that comes before the next card waits for it, in its turn", () => {
    const { view, sent, answer } = seat(placing());
    const input = handAt(view);
    for (const cell of [0, 1, 2]) input.tap(cell, false);
    assert.deepEqual([sent.length, view.queued], [1, [1, 2]]);
    answer(placed(0));
    assert.deepEqual([sent.at(-1), view.queued], [{ type: "place", cell: 1, version: 1 }, [2]]);
  });

  test("is given up on a silent line", async () => {
    const { view, sent, said, answer } = seat(placing());
    const input = handAt(view);
    input.tap(0, false);
    input.tap(1, false);
    await pass(1499);
    assert.deepEqual(view.queued, [1]);
    await pass(1);
    assert.deepEqual([view.queued, said], [[], ["The connection lagged. Please choose again."]]);
    answer(placed(0));
    assert.ok(sent.every(({ cell }) => cell === 0));
  });

  test("waits on for as long as states keep coming", async () => {
    const { view, said, answer } = seat(placing());
    const input = handAt(view);
    for (const cell of [0, 1, 2]) input.tap(cell, false);
    await pass(1000);
    answer(placed(0));
    await pass(1000);
    assert.deepEqual([view.queued, said], [[2], []]);
  });

  test("repeated on one cell neither places the next card nor is refused", () => {
    const { view, sent, said, answer } = seat(placing());
    const input = handAt(view);
    input.tap(0, false);
    input.tap(0, false);
    answer(placed(0));
    assert.deepEqual([sent.length, said], [1, []]);
  });

  test("removes a ten alone, and a pair by taps or by a drop", () => {
    const { view, sent } = seat(clearing());
    const input = handAt(view);
    for (const cell of [2, 9, 0]) input.tap(cell, false);
    input.drop(6, [7, 3]);
    assert.deepEqual(
      sent.map(({ cells }) => cells),
      [[2], [0, 9], [3, 6]],
    );
  });

  test("that is not legal sends nothing, and says why", () => {
    const { view, sent, said } = seat(clearing());
    const input = handAt(view);
    for (const cell of [0, 6]) input.tap(cell, false);
    assert.deepEqual([sent, said, input.held], [[], ["4 and 9 make 13, not ten."], null]);
  });

  test("lets go of a card that another tab has removed", () => {
    const { view, answer } = seat(clearing());
    const input = handAt(view);
    input.tap(0, false);
    assert.deepEqual(input.choices, [0, 9]);
    answer(clearing({ version: 17, board: clearing().board.with(0, null).with(9, null) }));
    assert.equal(input.held, null);
  });

  test("does nothing on a preview, or at a view where nobody plays", () => {
    const previewing = seat(placed(0)).view;
    previewing.preview(placing());
    for (const view of [previewing, new GameView(null, { state: placing() })]) {
      handAt(view).tap(5, false);
      assert.deepEqual([view.settled, view.shown.board], [true, board()]);
    }
  });
});
