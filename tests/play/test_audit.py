import pytest

from game.core.hooks import faults
from game.models import Action, Entry, Game, Standing
from tests.plays import NO_PAIRS, NO_PLACE, WON
from tests.support.games import account, play, send, start

pytestmark = pytest.mark.django_db


def test_every_way_of_playing_passes():
    ada = account()
    for reference in (WON, NO_PAIRS):
        play(ada, reference)
    play(ada, NO_PLACE, "undo", "undo")
    play(ada, WON, "undo", *WON["steps"][4:], steps=5)
    send(ada, start(ada, WON["seed"]), "hint", WON["steps"][0])
    send(ada, start(ada), "resign")
    start(ada, "5")
    start(ada, "6")
    assert list(faults()) == []


def rewritten(model, rows, **changes):
    """The database refuses an update, so the row is replaced."""
    fields = rows.values().get() | changes
    rows._raw_delete(rows.db)
    model.objects.create(**fields)


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda: Action.objects.filter(version=3).delete(), "gap"),
        (lambda: rewritten(Action, Action.objects.filter(version=1), cells=[99]), "replayed"),
        (lambda: rewritten(Game, Game.objects.all(), seed="2"), "cannot be replayed"),
        (lambda: Game.objects.update(line="p5"), "stored state"),
        (lambda: rewritten(Game, Game.objects.all(), time_ms=10**7), "its replay gives"),
        (lambda: Entry.objects.update(score=51), "results on the leaderboards"),
        (lambda: Entry.objects.all().delete(), "results on the leaderboards"),
        (lambda: Standing.objects.filter(period="all").update(games=2), "totals"),
    ],
)
def test_damage_is_found(damage, named):
    play(account(), WON)
    damage()
    assert named in next(faults())
