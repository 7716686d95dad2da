import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { hintReason } from "../../frontend/static/js/play/hint.js";
import { verdict } from "../../frontend/static/js/analysis/verdict.js";
import { percent } from "../../frontend/static/js/shared/i18n.js";
import * as reasons from "../../frontend/static/js/play/illegal-moves.js";
import {
  boardInWords,
  report,
  situation,
  statusLine,
} from "../../frontend/static/js/play/wording.js";
import { duration } from "../../frontend/static/js/shared/time.js";
import { board, clearing, placing, seat } from "./support.js";

const lost = (reason, card) =>
  placing({ phase: "lost", reason, card, score: 7, result: { outcome: "lost" } });

test("the situation tells a player what to do, and a spectator what happens", () => {
  for (const [state, plays, expected] of [
    [placing(), true, "Place: This card goes on any empty cell."],
    [placing({ card: "KH" }), true, "Place: The king goes in a corner."],
    [placing({ card: "KH" }), false, "Placing: Next card: king of hearts."],
    [clearing(), true, "Clear: Remove tens, and pairs that make ten."],
    [clearing(), false, "Clearing: Tens and pairs that make ten come off."],
    [lost("no_place", "QS"), true, "Not this time: No queen’s cell is free for this queen."],
    [lost("no_pairs", null), false, "Lost: The board is full, and nothing makes ten."],
    [
      { ...lost("no_pairs", null), result: null },
      true,
      "Stuck: The board is full, and nothing makes ten.",
    ],
    [
      { ...clearing(), phase: "placing", card: "KH" },
      true,
      "Make room: No corner is free for this king. Take the lit cards off.",
    ],
    [lost("resigned", "QS"), true, "Given up: The game was not played to its end."],
    [placing({ phase: "won" }), false, "Won!: The whole court is in its place."],
  ]) {
    assert.equal(situation(state, plays).join(": "), expected);
  }
});

describe("the status line", () => {
  const remark = { text: "That cell is taken.", tone: "wrong" };

  test("never words a guess", () => {
    const { view } = seat(placing({ card: "KH" }));
    view.act({ type: "place", cell: 0 });
    assert.deepEqual(statusLine(view, "open", null), [
      "Place",
      "The king goes in a corner.",
      "placing",
    ]);
  });

  test("puts the connection before a remark, and a remark before the situation", () => {
    const { view } = seat(placing());
    assert.deepEqual(statusLine(view, "open", remark), ["", remark.text, "wrong"]);
    assert.deepEqual(statusLine(view, "reconnecting", remark), ["Reconnecting…", "", "offline"]);
    assert.deepEqual(statusLine(view, "refused", null), ["", "Disconnected", "wrong"]);
    view.act({ type: "place", cell: 0 });
    assert.equal(statusLine(view, "reconnecting", null)[1], "Your move is kept, and will be sent.");
  });

  test("says how far back an earlier position lies", () => {
    const { view, answer } = seat(placing({ version: 3 }));
    view.preview(placing({ version: 2 }));
    assert.deepEqual(statusLine(view, "open", null), ["Move 2 of 3", "1 move behind live", "past"]);
    answer(placing({ version: 4 }));
    assert.equal(statusLine(view, "open", null)[1], "2 moves behind live");
    answer(placing({ version: 5, result: { outcome: "resigned" } }));
    assert.equal(statusLine(view, "open", null)[1], "Next card: 4 of diamonds.");
  });

  test("marks moves that were never made as a demonstration, to its end", () => {
    const { view } = seat(placing({ version: 3 }));
    view.preview(clearing({ demo: { move: 2, moves: 9 } }));
    const line = () => statusLine(view, "open", null).slice(0, 2);
    assert.deepEqual(line(), ["Demonstration", "Move 2 of 9, knowing the stock."]);
    view.preview(placing({ phase: "won", demo: { move: 9, moves: 9 } }));
    assert.deepEqual(line(), ["Demonstration", "This is how it could have been won."]);
  });

  test("uses the kind's word for a loss, and a feature's word for the ending", () => {
    const { view } = seat(placing({ phase: "lost", result: { outcome: "lost", score: 0 } }));
    assert.equal(statusLine(view, "open", null)[0], "Not this time");
    view.options = { lost_label: "Stuck" };
    assert.equal(statusLine(view, "open", null)[0], "Stuck");
    assert.equal(
      statusLine(view, "open", null, { word: "Rank 1 of 2", tone: "won" })[0],
      "Rank 1 of 2",
    );
  });

  test("says when a board is held back", () => {
    assert.equal(statusLine(seat(placing({ ahead: 3 })).view, "open", null)[0], "Held back");
  });
});

test("a verdict names the move at which the second try begins", () => {
  const moves = [1, 2, 3].map((version) => ({ version, type: "place", cards: ["4D"], best: [5] }));
  const said = (fatal_move) =>
    verdict({ verdict: "mistake", costliest: 3, fatal_move, moves }, { state: {} });
  assert.match(said(3), /^Move 3 cost the most/);
  assert.match(said(2), /^Move 2 was the last chance. After it, move 3 cost the most/);
});

test("a verdict does not speak for the moves after help", () => {
  const said = verdict(
    { verdict: "unfinished", moves: [{}] },
    { state: { result: { outcome: "assisted" } } },
  );
  assert.match(said, /when help was taken. The moves after that are not judged/);
});

describe("a screen reader", () => {
  test("tells only a spectator where the card went", () => {
    const last = { type: "place", cells: [1] };
    const after = placing({ board: board("-- 4D"), card: "TS", last, legal: [[0]] });
    assert.equal(report(placing(), after, true), "Next card: 10 of spades.");
    assert.equal(
      report(placing(), after, false),
      "Placed: 4 of diamonds, row 1, column 2. Next card: 10 of spades.",
    );
  });

  test("explains a clearing once, and then counts the removals", () => {
    assert.equal(
      report(placing(), clearing(), true),
      "Clear. Remove tens, and pairs that make ten. 4 possible removals.",
    );
    const last = { type: "remove", cells: [3, 6] };
    const after = clearing({ removed: ["TC", "AC", "9H"], legal: [[5]], last });
    assert.equal(
      report(clearing(), after, true),
      "Removed: ace of clubs and 9 of hearts. 1 possible removal.",
    );
  });

  test("hears a hint, an undo and the end", () => {
    const after = (state) => report(placing(), state, true);
    assert.match(after(placing({ hint: [5] })), /^Hint: row 2, column 2\. /);
    assert.match(after(placing({ last: { type: "undo", cells: [0] } })), /^Move taken back\. /);
    assert.equal(
      after(lost("no_pairs", null)),
      "Not this time. The board is full, and nothing makes ten. Score 7 of 52.",
    );
  });

  test("reads the board row by row", () => {
    assert.match(
      boardInWords(placing({ board: board("KH -- -- AC") })),
      /^Row 1: king of hearts, empty, empty, ace of clubs\. Row 2: .* Row 4: .*\. Next card: 4 of diamonds\.$/,
    );
  });
});

test("a refused gesture gets the rule that it broke", () => {
  const { whyNotPicked, whyNotPlaced, whyNotRemoved } = reasons;
  const jack = placing({ card: "JS", board: board("4D -- -- --", "JH") });
  for (const [words, expected] of [
    [whyNotPlaced(jack, 0), "Jacks go only on the left and right edges."],
    [whyNotPlaced(jack, 4), "That cell is taken."],
    [
      whyNotPlaced({ ...jack, card: "2S" }, 0),
      "That cell is taken. Pairs come off once the board is full.",
    ],
    [whyNotPicked(jack, 0), "A placed card never moves."],
    [whyNotPicked(clearing(), "stock"), "First remove every pair and every ten."],
    [whyNotPicked(clearing(), 4), "Face cards stay on the board."],
    [whyNotPicked(clearing(), 1), "No partner on the board: 8 needs 2 to make ten."],
    [whyNotRemoved(clearing(), 0, 3), "4 and 1 make 5, not ten."],
    [whyNotRemoved(clearing(), 0, 4), "Face cards stay on the board."],
  ]) {
    assert.equal(words, expected);
  }
});

test("a hint's reason names its face cards, and an unknown one is still worded", () => {
  assert.equal(hintReason({ code: "most_room", mark: "J" }), "The jacks have the most free cells.");
  assert.equal(
    hintReason({ code: "fewest_due", mark: "K", count: 1 }),
    "Only one king is still to come.",
  );
  assert.equal(
    hintReason({ code: "fewest_due", mark: "Q", count: 3 }),
    "Only 3 queens are still to come.",
  );
  assert.equal(hintReason({ code: "unheard_of" }), "This gives the best chance of winning.");
});

test("only a certain chance reads as 0% or 100%", () => {
  const chances = [0, 0.0001, 0.07449, 0.5, 0.9999, 1];
  assert.deepEqual(chances.map(percent), ["0%", "< 0.1%", "7.4%", "50.0%", "99.9%", "100%"]);
});

test("a clock shows hours only when it has or wants them", () => {
  const shown = [duration(0), duration(67), duration(600), duration(7267), duration(67, true)];
  assert.deepEqual(shown, ["0:00", "1:07", "10:00", "2:01:07", "0:01:07"]);
});
