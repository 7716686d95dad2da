"""Settling what is due. Deadlines are stored times, so any process may do it, at any time."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from game.models import Game
from game.runtime.isolation import isolated
from game.services import tournaments
from game.services.actions import resign_for_player
from game.services.daily import close_days
from game.services.locks import lock_games, locking
from game.services.races import advisor, referee, starting

_BATCH = 200


def settle_due() -> None:
    now = timezone.now()
    # Before games expire: after a restart, the advisor first makes the moves that it owes.
    advisor.move_due(now=now)
    _expire_games(now)
    starting.settle_due(now=now)
    referee.finish_all()
    close_days(now=now)
    tournaments.close_due(now=now)


def _expire_games(now: datetime) -> None:
    due = Game.objects.filter(deadline__lte=now).order_by("deadline")
    for game_id in due.values_list("id", flat=True)[:_BATCH]:
        with isolated(f"game {game_id}"), locking():
            for game in lock_games(Q(pk=game_id, deadline__lte=now)):
                resign_for_player(game=game, now=now)
