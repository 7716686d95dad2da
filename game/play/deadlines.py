"""Settling what is due. Deadlines are stored times, so any process may do it, at any time."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from game.core.hooks import all_hooks
from game.core.locks import lock_games, locking
from game.models import Game
from game.play.actions import resign_for_player
from game.play.downtime import give_time_back
from game.runtime.isolation import isolated

#: How many due games are read at once. A damaged one is skipped, and the next is tried.
_CANDIDATES = 200


def settle_due() -> bool:
    """One short round. True if it has ended a game, and so another round should follow."""
    now = timezone.now()
    give_time_back(now=now)
    for hooks in all_hooks():
        hooks.settle(now)
    # Only one game expires in a round, as a contest's close can end thousands.
    return expire_one(Game.objects.all(), now)


def expire_one(games: QuerySet[Game], now: datetime) -> bool:
    """Resigns the one among `games` that has been overdue longest. False if there is none."""
    due = games.filter(deadline__lte=now).order_by("deadline")
    for game_id in due.values_list("id", flat=True)[:_CANDIDATES]:
        with isolated(f"game {game_id}"):
            with locking():
                for game in lock_games(Q(pk=game_id, deadline__lte=now)):
                    resign_for_player(game=game, now=now)
            return True
    return False
