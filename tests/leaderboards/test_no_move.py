"""Ending a game before any move is no way to a better rank."""

import importlib
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from game.core.days import today
from game.core.hooks import faults
from game.engine import Place
from game.models import Daily, Entry
from tests.plays import WON
from tests.support.games import account, send, start
from tests.support.reading import rows_of

pytestmark = pytest.mark.django_db


def play_to_zero(**options):
    """Only cy moves before the result. ada gives up at once, and bob takes a hint first."""
    closes_at = timezone.now() + timedelta(days=1)
    Daily.objects.create(day=today(), seed=WON["seed"], closes_at=closes_at)
    lines = {"ada": ["resign"], "bob": ["hint", Place(5)], "cy": [Place(5), Place(6), "resign"]}
    for name, line in lines.items():
        viewer = account(name)
        assert send(viewer, start(viewer, **options), *line).result.score == 0


@pytest.mark.parametrize(
    ("options", "page"),
    [({"kind": "daily"}, "/daily/"), ({"seed": WON["seed"]}, f"/deals/{WON['seed']}/")],
)
def test_those_who_never_moved_share_the_last_place(client, options, page):
    play_to_zero(**options)
    rows = rows_of(client.get(page))
    assert [row.split()[:2] for row in rows] == [["1", "cy"], ["2", "ada"], ["2", "bob"]]
    assert ["no move" in row for row in rows] == [False, True, True]
    assert list(faults()) == []


def test_the_migration_marks_older_results_as_a_recount_would():
    play_to_zero(kind="daily")
    Entry.objects.update(moved=True)
    assert len(list(faults())) == 2
    migration = importlib.import_module("game.migrations.0013_entries_without_a_move")
    migration.mark(apps, SimpleNamespace(connection=connection))
    assert list(faults()) == []
