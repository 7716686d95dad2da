from datetime import timedelta

import pytest
from django.utils import timezone

from game.engine import Position, clean_seed
from game.engine.advisor import advise
from game.models import Daily, Game, Player
from game.watching.lobby import live_games
from game.watching.tv import featured, filler, replay
from tests.plays import WON
from tests.support.games import account, play, send

pytestmark = pytest.mark.django_db


def on_tv(current=None):
    return featured(live_games(), current=current and current.id)


def change(game, **fields):
    Game.objects.filter(pk=game.pk).update(**fields)


def as_daily(game):
    day = Daily.objects.create(day=timezone.now().date(), seed="1", closes_at=timezone.now())
    change(game, kind="daily", daily=day, shown=False)


def test_the_highest_score_comes_on_and_then_stays_until_it_ends():
    ada = account()
    low, high = play(ada, WON, steps=1), play(account("bob"), WON, steps=40)
    assert on_tv() == high.id
    assert on_tv(current=low) == low.id
    send(ada, low, "resign")
    assert on_tv(current=low) == high.id


def test_an_idle_game_gives_way():
    game = play(account(), WON, steps=1)
    change(game, moved_at=timezone.now() - timedelta(minutes=1))
    assert on_tv(current=game) is None


def test_a_bots_game_and_one_played_on_for_fun_give_way_to_a_real_one():
    bot = play(account("bot"), WON, steps=50)
    change(bot, bot=True)
    assert on_tv() == bot.id
    assisted = play(account("bob"), WON, "undo", steps=10)
    assert on_tv(current=bot) == assisted.id
    real = play(account(), WON, steps=1)
    assert on_tv(current=assisted) == real.id


def test_a_sealed_daily_game_is_never_on():
    ada = account()
    game = play(ada, WON, steps=40)
    as_daily(game)
    assert on_tv() is None
    send(ada, game, *WON["steps"][40:])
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
