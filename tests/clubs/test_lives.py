"""A club's league in a week that has both a classic day and a day with lives."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.accounts.services import delete_account
from game.core.days import end_of, monday_of, today
from game.models import Daily, KeptPlace, Player
from tests.support.games import send, start
from tests.support.groups import club_of
from tests.support.lives import SEED, hearts_on, won_with
from tests.support.prepare import fair_seeds

pytestmark = pytest.mark.django_db


def test_each_day_counts_by_its_own_rules_also_in_a_kept_place(people, monkeypatch):
    monday = monday_of(today()) + timedelta(weeks=1)
    club = club_of(*people)

    def go_to(day):
        monkeypatch.setattr(timezone, "now", lambda: end_of(day) - timedelta(hours=12))

    def league():
        rows = people[0].get(f"clubs/{club['id']}/league", week=f"{monday:%G-W%V}").json()["rows"]
        return [(row["deal_points"][:2], row["lives"][:2]) for row in rows]

    go_to(monday)
    Daily.objects.create(
        day=monday, seed=fair_seeds()[0], rules="classic", closes_at=end_of(monday)
    )
    for who in people:
        send(who.viewer, start(who.viewer, kind="daily"), "resign")
    go_to(tuesday := monday + timedelta(days=1))
    Daily.objects.create(day=tuesday, seed=SEED, closes_at=end_of(tuesday))
    for who, lives in zip(people, (2, 2, 3), strict=True):
        send(who.viewer, start(who.viewer, kind="daily"), *won_with(lives))

    expected = [([2, 4], [None, 3]), *[([2, 1], [None, 2])] * 2]
    assert league() == expected
    go_to(monday + timedelta(weeks=1))
    delete_account(player=Player.objects.get(name="cy"))
    assert (league(), len(KeptPlace.objects.get().scores)) == (expected, 7)
    assert hearts_on(people[0].http.get(f"/clubs/{club['id']}/?week={monday}")) == [3, 2, 2]
