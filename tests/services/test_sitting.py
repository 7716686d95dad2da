"""A socket's actions, which are stored from a remembered game unless its row has changed."""

from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, connections, transaction
from django.forms import model_to_dict
from django.utils import timezone

from game.engine import Place
from game.models import Entry, Game, Player
from game.refusals import Code, Refusal
from game.selectors.games import get_game
from game.selectors.viewers import GUEST_SESSION_KEY, Viewer
from game.services import audit
from game.services.accounts import claim_guest_games
from game.services.actions import Sitting
from tests.plays import WON
from tests.support.games import account, action_of, send, start
from tests.support.races import running

pytestmark = pytest.mark.django_db(transaction=True)


def sit(viewer, game=None):
    game = game or start(viewer, WON["seed"])
    return Sitting(viewer=viewer, game=get_game(game.id)), game


def refusal(sitting, step, version):
    with pytest.raises(Refusal) as caught:
        sitting.act(action_of(step, version))
    return caught.value.code


def stored(game):
    game = Game.objects.get(pk=game.pk)
    fields = {k: v for k, v in model_to_dict(game).items() if not k.endswith(("_at", "_ms"))}
    actions = list(game.actions.order_by("version").values("version", "type", "cells", "why"))
    return {**fields, "player": None, "deadline": bool(game.deadline)}, actions


@pytest.mark.parametrize("by_token", [False, True])
@pytest.mark.parametrize(
    "steps",
    [
        WON["steps"],
        [*WON["steps"][:17], "undo"],
        [*WON["steps"][:2], "undo", WON["steps"][1], "resign"],
    ],
)
def test_it_stores_what_the_locked_way_stores(steps, by_token):
    ada, bob = (replace(account(name), by_token=by_token) for name in ("ada", "bob"))
    (sitting, hers), his = sit(ada), start(bob, WON["seed"])
    for version, step in enumerate(steps):
        sitting.act(action_of(step, version))
        send(bob, his, step)
        assert stored(hers) == stored(his)
    assert Entry.objects.filter(game=hers).count() == Entry.objects.filter(game=his).count()
    assert list(audit.faults()) == []


def test_a_plain_move_reads_nothing(django_assert_max_num_queries):
    sitting, game = sit(account())
    with django_assert_max_num_queries(8) as made:
        sitting.act(action_of(Place(5), 0))
        sitting.act(action_of(Place(6), 1))
    assert not [query for query in made if query["sql"].startswith("SELECT")]
    assert game.actions.count() == 2


def test_it_goes_on_from_a_move_made_elsewhere():
    sitting, game = sit(ada := account())
    send(ada, game, Place(5))
    assert refusal(sitting, Place(6), 0) is Code.STALE
    sitting.act(action_of(Place(6), 1))
    assert get_game(game.id).line == "p5 p6"


def test_a_refused_action_leaves_no_trace():
    sitting, game = sit(account())
    before = stored(game)
    assert refusal(sitting, "undo", 0) is Code.ILLEGAL
    assert stored(game) == before
    sitting.act(action_of(Place(5), 0))
    assert get_game(game.id).line == "p5"


def test_a_move_that_was_rolled_back_is_not_built_on():
    sitting, game = sit(ada := account())
    with transaction.atomic():
        sitting.act(action_of(Place(5), 0))
        transaction.set_rollback(True)
    send(ada, game, Place(9))
    sitting.act(action_of(Place(6), 1))
    assert get_game(game.id).line == "p9 p6"


def test_only_the_games_present_player_can_act():
    sitting, game = sit(Viewer(guest="key"))
    stranger, _ = sit(ada := account(), game)
    assert refusal(stranger, Place(5), 0) is Code.FORBIDDEN
    sitting.act(action_of(Place(5), 0))
    request = SimpleNamespace(session=SessionStore())
    request.session[GUEST_SESSION_KEY] = "key"
    claim_guest_games(request=request, player=Player.objects.get(pk=ada.player_id))
    assert refusal(sitting, Place(6), 1) is Code.FORBIDDEN


def test_a_move_past_the_deadline_resigns():
    game = start(ada := account(), WON["seed"])
    Game.objects.update(deadline=timezone.now() - timedelta(seconds=1))
    assert refusal(sit(ada, game)[0], Place(5), 0) is Code.STALE
    assert get_game(game.id).outcome == "resigned"


def test_a_racers_moves_move_the_horizon():
    ada, bob = account("ada"), account("bob")
    race, hers, his = running(ada, bob)
    send(bob, his, his.position.legal_moves[0])
    sit(ada, hers)[0].act(action_of(hers.position.legal_moves[0], 0))
    race.refresh_from_db()
    assert race.horizon == 2


def test_postgresql_plans_a_move_once_and_a_pooler_may_forget_that(monkeypatch):
    sitting, game = sit(account())
    monkeypatch.setattr(type(connections["default"]), "_can_prepare", True, raising=False)
    sitting.act(action_of(Place(5), 0))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT name FROM pg_prepared_statements")
            names = cursor.fetchall()
            assert names
            for (name,) in names:
                cursor.execute(f"DEALLOCATE {name}")
    sitting.act(action_of(Place(6), 1))
    assert get_game(game.id).line == "p5 p6"
