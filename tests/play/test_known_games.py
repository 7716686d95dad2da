"""A socket's actions, which are stored from the game that it knows unless its row has changed."""

from contextlib import nullcontext
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game import hub
from game.accounts.adapter import claim_guest_games
from game.core.hooks import faults
from game.core.viewers import GUEST_SESSION_KEY, Viewer
from game.engine import Place
from game.models import Entry, Game, Player
from game.models.revisions import revise
from game.play.actions import act
from game.play.selectors import get_game
from game.refusals import Code, Refusal, too_fast
from tests.plays import WON
from tests.support.games import account, action_of, send, start
from tests.support.races import running

pytestmark = pytest.mark.django_db(transaction=True)


class Socket:
    """Hands back the game that it got last time, as a socket does."""

    def __init__(self, viewer, game):
        self.viewer, self.game_id, self.known = viewer, game.id, get_game(game.id)

    def act(self, action):
        known, self.known = self.known, None
        self.known = act(viewer=self.viewer, game_id=self.game_id, action=action, known=known)


def sit(viewer, game=None):
    game = game or start(viewer, WON["seed"])
    return Socket(viewer, game), game


def refusal(socket, step, version):
    with pytest.raises(Refusal) as caught:
        socket.act(action_of(step, version))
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
def test_it_stores_what_a_fresh_read_stores(steps, by_token):
    ada, bob = (replace(account(name), by_token=by_token) for name in ("ada", "bob"))
    (socket, hers), his = sit(ada), start(bob, WON["seed"])
    for version, step in enumerate(steps):
        socket.act(action_of(step, version))
        send(bob, his, step)
        assert stored(hers) == stored(his)
    assert Entry.objects.filter(game=hers).count() == Entry.objects.filter(game=his).count()
    assert list(faults()) == []


def test_a_plain_move_reads_nothing(django_assert_max_num_queries):
    socket, game = sit(account())
    with django_assert_max_num_queries(8) as made:
        socket.act(action_of(Place(5), 0))
        socket.act(action_of(Place(6), 1))
    assert not [query for query in made if query["sql"].startswith("SELECT")]
    assert game.actions.count() == 2


def test_it_goes_on_when_a_pooler_has_lost_its_prepared_statement(monkeypatch):
    monkeypatch.setattr("kingsite.database.postgresql.base.Connection.can_prepare", True)
    socket, game = sit(account())
    socket.act(action_of(Place(5), 0))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            names = cursor.execute("SELECT name FROM pg_prepared_statements").fetchall()
            assert names
            for (name,) in names:
                cursor.execute(f"DEALLOCATE {name}")
    socket.act(action_of(Place(6), 1))
    assert get_game(game.id).line == "p5 p6"


def test_it_goes_on_from_a_move_made_elsewhere():
    socket, game = sit(ada := account())
    send(ada, game, Place(5))
    assert refusal(socket, Place(6), 0) is Code.STALE
    socket.act(action_of(Place(6), 1))
    assert get_game(game.id).line == "p5 p6"


def test_a_refused_action_leaves_no_trace():
    socket, game = sit(account())
    before = stored(game)
    assert refusal(socket, "undo", 0) is Code.ILLEGAL
    assert stored(game) == before
    socket.act(action_of(Place(5), 0))
    assert get_game(game.id).line == "p5"


def test_a_move_that_was_rolled_back_is_not_built_on():
    socket, game = sit(ada := account())
    with transaction.atomic():
        socket.act(action_of(Place(5), 0))
        transaction.set_rollback(True)
    send(ada, game, Place(9))
    socket.act(action_of(Place(6), 1))
    assert get_game(game.id).line == "p9 p6"


def test_only_the_games_present_player_can_act():
    socket, game = sit(Viewer(guest="key"))
    stranger, _ = sit(ada := account(), game)
    assert refusal(stranger, Place(5), 0) is Code.FORBIDDEN
    socket.act(action_of(Place(5), 0))
    request = SimpleNamespace(session=SessionStore())
    request.session[GUEST_SESSION_KEY] = "key"
    claim_guest_games(request=request, player=Player.objects.get(pk=ada.player_id))
    assert refusal(socket, Place(6), 1) is Code.FORBIDDEN


def test_a_move_past_the_deadline_resigns():
    game = start(ada := account(), WON["seed"])
    Game.objects.update(deadline=timezone.now() - timedelta(seconds=1))
    assert refusal(sit(ada, game)[0], Place(5), 0) is Code.STALE
    assert get_game(game.id).outcome == "resigned"


def test_a_racers_move_takes_no_more_queries_than_a_solo_move():
    ada, bob = account("ada"), account("bob")
    _race, hers, _his = running(ada, bob)

    def queries(game):
        socket, _ = sit(ada, game)
        socket.act(action_of(socket.known.position.legal_moves[0], 0))
        with CaptureQueriesContext(connection) as made:
            socket.act(action_of(socket.known.position.legal_moves[0], 1))
        return len(made)

    assert queries(hers) == queries(start(ada, WON["seed"]))


def test_a_racer_with_a_result_gets_no_state_for_the_moves_of_a_rival(monkeypatch):
    ada, bob = account("ada"), account("bob")
    _race, hers, his = running(ada, bob)
    send(ada, hers, "hint")
    posted = []
    monkeypatch.setattr(hub.local, "post", lambda topic, event: posted.append(topic))
    send(bob, his, his.position.legal_moves[0])
    assert f"game.{his.id}" in posted
    assert f"game.{hers.id}" not in posted
    assert get_game(hers.id).revision == hers.revision


@pytest.mark.parametrize("is_busy", [False, True])
def test_the_advisor_is_asked_once_for_a_hint(is_busy, monkeypatch):
    socket, game = sit(account())
    questions = []

    def ask(priority, job, view):
        questions.append(view)
        if is_busy:
            raise too_fast()
        revise(Game.objects.all())
        return job(view)

    monkeypatch.setattr("game.play.mode.ask", ask)
    with pytest.raises(Refusal) if is_busy else nullcontext():
        socket.act(action_of("hint", 0))
    assert (len(questions), game.actions.count()) == (1, int(not is_busy))
