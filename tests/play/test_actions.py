from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import HealthCheck, given, settings, strategies as st

from game.core.viewers import Viewer
from game.engine import Place
from game.models import Entry, Game
from game.play import actions
from game.play.deadlines import settle_due
from game.play.states import current_version, versions
from game.play.visibility import player_state, replay_for
from game.refusals import Refusal
from tests.plays import NO_PAIRS, NO_PLACE, VECTORS, WON
from tests.support.games import account, play, send, start

pytestmark = pytest.mark.django_db

FULL_BOARD = 16


@pytest.fixture
def ada():
    return account()


def refusal_of(viewer, game, *steps):
    with pytest.raises(Refusal) as caught:
        send(viewer, game, *steps)
    return caught.value


@pytest.mark.parametrize("reference", VECTORS["games"], ids=lambda game: game["seed"])
def test_the_replay_of_a_stored_game_is_the_reference(ada, reference):
    game = play(ada, reference)
    states = [state.model_dump(mode="json") for state in replay_for(game, ada)]
    assert states[0]["last"] is None
    for step, state in zip(reference["steps"], states[1:], strict=True):
        assert state | step["after"] == state
        assert state["last"] == {"type": step["type"], "cells": sorted(step["cells"])}
    assert [state["result"] for state in states[:-1]] == [None] * len(reference["steps"])
    assert states[-1] == player_state(game).model_dump(mode="json")
    assert (game.outcome, game.score) == (states[-1]["phase"], states[-1]["score"])


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(seed=st.integers(0, 999), choices=st.lists(st.integers(0, 99), min_size=30, max_size=60))
def test_a_replay_equals_the_stored_state(ada, seed, choices):
    with transaction.atomic():
        game = start(ada, str(seed))
        for choice in choices:
            moves, can_undo = game.position.legal_moves, game.progress.can_undo
            undo = can_undo and (choice < 15 or not moves)
            send(ada, game, "undo" if undo else moves[choice % len(moves)])
        assert list(versions(game))[-1] == current_version(game)
        transaction.set_rollback(True)


def test_a_move_costs_the_same_queries_however_long_the_game_is(ada):
    game, counts = start(ada, WON["seed"]), set()
    for step in WON["steps"][:-1]:
        with CaptureQueriesContext(connection) as queries:
            send(ada, game, step)
        counts.add(len(queries))
    assert len(counts) == 1


def test_an_undo_writes_an_assisted_result_and_play_goes_on(ada):
    game = play(ada, WON, steps=5)
    assert player_state(game).undo == "assisted"
    state = send(ada, game, "undo")
    assert (state.result.outcome, state.result.score, state.score) == ("assisted", 1, 0)
    assert state.last.cells == (4,)
    won = send(ada, game, *WON["steps"][4:])
    assert (won.phase, won.result, won.elapsed_ms) == ("won", state.result, state.result.time_ms)
    assert Entry.objects.get().score == 1


def test_undoing_a_removal_while_clearing_is_free(ada):
    game = play(ada, WON, steps=FULL_BOARD + 1)
    assert player_state(game).undo == "free"
    state = send(ada, game, "undo")
    assert (state.result, state.phase, state.undo) == (None, "clearing", "assisted")
    assert send(ada, game, *WON["steps"][FULL_BOARD:]).result.outcome == "won"


def test_undoing_the_removal_that_turned_a_card_is_not_free(ada):
    phases = [step["after"]["phase"] for step in WON["steps"]]
    game = play(ada, WON, "undo", steps=phases.index("placing", FULL_BOARD) + 1)
    assert game.outcome == "assisted"


@pytest.mark.parametrize("reference", [NO_PLACE, NO_PAIRS], ids=["no_place", "no_pairs"])
def test_a_loss_can_be_undone_back_to_the_start_but_its_result_stays(ada, reference):
    game = play(ada, reference)
    result = player_state(game).result
    state = send(ada, game, *["undo"] * len(reference["steps"]))
    assert (state.stock, state.phase, state.undo, state.result) == (52, "placing", None, result)
    assert refusal_of(ada, game, "undo").code == "illegal"


@pytest.mark.parametrize("action", ["undo", "resign", "hint", Place(5)])
def test_nothing_follows_a_win_or_a_resignation(ada, action):
    for game in (play(ada, WON), play(ada, NO_PLACE, "resign", steps=3)):
        assert refusal_of(ada, game, action).message == "This game is over."


def test_the_clock_starts_with_the_first_move(ada):
    game = start(ada, "1")
    Game.objects.update(created_at=timezone.now() - timedelta(hours=1))
    assert send(ada, game, Place(5)).elapsed_ms < 60_000
    Game.objects.update(started_at=timezone.now() - timedelta(minutes=5))
    assert send(ada, game, "resign").result.time_ms // 60_000 == 5


def test_only_its_player_can_act(ada):
    for owner in (ada, Viewer(guest="a")):
        game = start(owner, "1")
        for stranger in (Viewer(), Viewer(guest="b"), account(f"bob{game.id}")):
            assert refusal_of(stranger, game, Place(5)).code == "forbidden"
        assert not game.actions.exists()


def test_a_game_takes_2000_actions_and_can_then_still_be_replaced(ada):
    game = start(ada, "1")
    Game.objects.update(version=actions.MAX_ACTIONS - 1)
    send(ada, game, Place(5))
    assert "2,000" in refusal_of(ada, game, Place(6)).message
    assert start(ada, "2") != game


def test_an_abandoned_game_is_resigned_as_of_its_deadline(ada):
    game = play(ada, WON, steps=5)
    assert game.deadline - game.moved_at == timedelta(hours=24)
    settle_due()
    assert Game.objects.get().outcome == ""
    Game.objects.update(deadline=(deadline := timezone.now()))
    settle_due()
    settle_due()
    game.refresh_from_db()
    assert (game.outcome, game.version, game.finished_at) == ("resigned", 6, deadline)
    assert Entry.objects.get().score == 1


def test_no_action_is_accepted_past_the_deadline(ada):
    game = play(ada, WON, steps=5)
    Game.objects.update(deadline=timezone.now())
    assert refusal_of(ada, game, WON["steps"][5]).code == "stale"
    assert game.actions.latest("version").type == "resign"
