import pytest
from django.utils import timezone

from game.engine import Position, clean_seed
from game.engine.advisor import advise
from game.models import Daily, Game, Player
from game.watching.tv import filler, replay
from tests.plays import WON
from tests.support.games import account, play

pytestmark = pytest.mark.django_db


def test_a_sealed_daily_game_is_never_replayed():
    game = play(account(), WON)
    day = Daily.objects.create(day=timezone.now().date(), seed="1", closes_at=timezone.now())
    Game.objects.filter(pk=game.pk).update(kind="daily", daily=day, shown=False)
    assert filler(turn=0).game is None


def test_good_games_take_turns_with_the_advisor():
    game = play(account(), WON)
    play(account("bob"), WON, "resign", steps=60)
    turns = [filler(turn=turn) for turn in range(3)]
    assert [(turn.game, turn.player) for turn in turns] == [
        (game.id, "ada"),
        (None, None),
        (game.id, "ada"),
    ]
    assert [frame.score for frame in turns[0].frames[1:]] == [
        step["after"]["score"] for step in WON["steps"]
    ]


def test_replays_alone_take_turns_and_may_be_none(client):
    assert client.get("/api/v1/tv/replay").status_code == 404
    first, second = play(account(), WON), play(account("bob"), WON)
    assert [replay(turn=turn).game for turn in range(3)] == [second.id, first.id, second.id]


@pytest.mark.parametrize("setting", [{"listed": False}, {"barred": True}])
def test_some_players_games_are_never_replayed(setting):
    play(account(), WON)
    Player.objects.update(**setting)
    assert filler(turn=0).game is None


def test_the_advisor_really_plays_the_deal_that_is_named():
    shown = filler(turn=0)
    position = Position.deal(clean_seed(shown.seed))
    for frame in shown.frames[:-1]:
        assert frame.board == position.board
        position = position.play(advise(position.view).move)
    assert position.is_over
    assert shown.frames[-1].score == position.score >= 26
    assert filler(turn=1).seed != shown.seed
