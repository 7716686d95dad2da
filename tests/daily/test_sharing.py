import random
from collections import defaultdict

import pytest

from game.daily.sharing import course, summary
from game.engine import Phase, Position, Rules, deal
from game.engine.cards import is_face
from game.engine.players import centre_first
from game.play.schemas import Result
from tests.daily.days import SEED, classic_day, line, played
from tests.plays import WON, first_blocked
from tests.support.games import account, send
from tests.support.reading import client_of


def shared(viewer, **headers):
    text = client_of(viewer).get("/api/v1/daily", headers=headers).json()["share"]
    return text and text.splitlines()


def positions_of(moves):
    positions = [Position.deal(SEED, Rules.LIVES)]
    for move in moves:
        positions.append(positions[-1].play(move))
    return positions


def test_it_has_the_course_the_lives_and_the_streak_in_the_readers_language(march):
    played(ada := account(), *line(3))
    assert shared(ada) == [
        "Kingsite daily deal, March 10, 2026",
        "🟩🟩🟩🟩",
        "❤️❤️❤️ Flawless in 0:00 👑",
        "http://testserver/daily/",
    ]
    march(11)
    game = played(ada)
    assert shared(ada) is None
    send(ada, game, "resign")
    assert shared(ada, accept_language="de")[1:4] == [
        "⬜⬜⬜⬜",
        "❤️❤️❤️ Vorzeitig beendet",
        "🔥 2 Tage in Folge",
    ]


def test_a_lost_life_and_going_out_show_in_their_quarter_of_the_deck(march):
    played(ada := account(), *line(2))
    card = positions_of(line(2))[first_blocked(SEED, line(2))].turned
    signs = ["💔" if card in range(first, first + 13) else "🟩" for first in (1, 14, 27, 40)]
    assert shared(ada)[1:3] == ["".join(signs), "❤️❤️🤍 Won in 0:00"]

    game = played(bob := account("bob"), *line(None))
    signs, words = shared(bob)[1:3]
    assert signs.index("❌") == (game.seen - 1) // 13
    assert words == "🤍🤍🤍 Out"


def test_it_leaves_out_a_life_that_was_taken_back_and_all_play_after_the_result(march):
    pushed = line(2)[: first_blocked(SEED, line(2)) + 1]
    played(ada := account(), *pushed, "undo", "resign")
    assert "💔" not in shared(ada)[1]
    assert shared(ada)[2] == "❤️❤️❤️ Stopped early"
    played(bob := account("bob"), *pushed, "resign")
    assert "💔" in shared(bob)[1]
    played(cy := account("cy"), line(2)[0], "undo", *line(2))
    assert shared(cy)[1:3] == ["⬜⬜⬜⬜", "❤️❤️❤️ Stopped early"]


def test_a_classic_day_keeps_its_text(march):
    classic_day(10)
    played(ada := account(), *WON["steps"])
    assert shared(ada)[1:3] == ["🟩" * 13, "👑 52 of 52 in 0:00"]


@pytest.fixture(scope="module")
def games():
    """The seeds and positions of a careless player's games, on deals that never jam."""
    found, dice = [], random.Random(0)
    for seed in map(str, range(6000)):
        positions = [Position.deal(seed, Rules.LIVES)]
        while not (now := positions[-1]).is_over:
            move = dice.choice(now.legal_moves) if dice.random() < 0.3 else centre_first(now.view)
            positions.append(now.play(move))
        if now.reason != "no_pairs":
            found.append((seed, positions))
    return found


def best_guess(games, text_of):
    """How often a reader of a text can be right, at best, in naming a face card or a clearing.

    They may name a card by its number, or by the score and the free cells that they will see.
    """
    by_text = defaultdict(list)
    for seed, positions in games:
        events = {("face", at) for at, card in enumerate(deal(seed)) if is_face(card)}
        for position in positions:
            # The rules themselves say that there is a clearing after the 16th card and the last.
            if position.phase is Phase.CLEARING and 16 < position.turned < 52:
                events.add(("clearing", position.turned))
            elif position.card and is_face(position.card):
                events.add(("face", position.score, position.board.count(None)))
        by_text[text_of(positions)].append(events)
    common = [group for group in by_text.values() if len(group) >= 30]
    assert len(common) >= 8
    return max(
        sum(event in events for events in group) / len(group)
        for group in common
        for event in set().union(*group)
    )


def text_with_lives(positions):
    end = positions[-1]
    result = Result(outcome=end.phase.value, score=end.score, lives=end.lives, time_ms=0)
    return course(positions), summary(result)


def test_a_reader_cannot_tell_from_it_when_a_face_card_or_a_clearing_comes(games):
    assert best_guess(games, text_with_lives) < 0.6


def test_they_could_tell_from_the_score_or_from_the_card_that_cost_the_first_life(games):
    def first_life(positions):
        return next((it.turned for it in positions if it.view.is_blocked), None)

    assert best_guess(games, lambda positions: positions[-1].score) > 0.7
    assert best_guess(games, first_life) == 1
