from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import Daily, Game, Player
from game.refusals import too_fast
from game.watching import moments
from game.watching.moments import MOST_MOMENTS, best_moments
from tests.plays import NO_PLACE, WON, reference_line
from tests.support.games import account, play, send, start

pytestmark = pytest.mark.django_db


@pytest.fixture
def told(monkeypatch):
    """The games whose story has been asked for."""
    games, story_of = [], moments.story_of
    monkeypatch.setattr(
        moments, "story_of", lambda game, viewer: games.append(game) or story_of(game, viewer)
    )
    return games


def test_the_first_clip_leads_up_to_the_narrowest_escape_and_shows_what_came_of_it(client):
    game = play(account(), WON)
    first, *others = client.get("/api/v1/tv/moments").json()["moments"]
    assert (first["game"], first["player"], first["code"]) == (game.id, "ada", "escape")
    said = {(each["version"], each["code"]): each for each in first["remarks"]}
    assert (said[65, "escape"]["count"], said[65, "escape"]["out_of"]) == (2, 5)
    boards = [list(after.board) for *_, after in reference_line(WON)]
    assert [frame["board"] for frame in first["frames"]] == boards[60:67]
    assert others
    assert all(abs(each["version"] - 65) > 6 for each in others)


def test_a_game_in_which_nothing_happens_has_no_moment():
    play(account(), NO_PLACE)
    assert best_moments() == []


def test_the_work_is_bounded_and_done_once(told):
    games = [play(account(f"player{number}"), WON) for number in range(9)]
    assert len(best_moments()) == MOST_MOMENTS
    assert len(told) == 6
    best_moments()
    chosen = best_moments()
    assert sorted(game.id for game in told) == sorted(game.id for game in games)
    assert len({moment.game for moment in chosen}) == MOST_MOMENTS


def test_the_known_clips_are_shown_while_the_advisor_is_busy(monkeypatch):
    def refuse(game, viewer):
        raise too_fast()

    play(account(), WON)
    known = best_moments()
    play(account("bob"), WON)
    with monkeypatch.context() as patch:
        patch.setattr(moments, "story_of", refuse)
        assert best_moments() == known
    assert {moment.player for moment in best_moments()} == {"ada", "bob"}


def _seal():
    day = Daily.objects.create(day=timezone.now().date(), seed="1", closes_at=timezone.now())
    Game.objects.update(kind="daily", daily=day, shown=False)


@pytest.mark.parametrize(
    "hide",
    [
        lambda: Player.objects.update(listed=False),
        lambda: Player.objects.update(barred=True),
        lambda: Game.objects.update(voided=True, ranked=False),
        lambda: Game.objects.update(moved_at=timezone.now() - timedelta(hours=25)),
        _seal,
    ],
    ids=["hidden", "barred", "struck", "old", "sealed"],
)
def test_a_clip_that_is_cached_goes_as_soon_as_its_game_may_not_be_shown(hide):
    play(account(), WON)
    assert best_moments()
    hide()
    assert best_moments() == []


def test_a_relaxed_game_has_moments_only_with_an_audience():
    ada = account()
    send(ada, start(ada, WON["seed"], "relaxed", rules="classic"), *WON["steps"])
    assert best_moments() == []
    Game.objects.update(audience=True)
    assert best_moments()
