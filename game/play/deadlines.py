"""Settling what is due. Deadlines are stored times, so any process may do it, at any time."""

from datetime import datetime

from django.db.models import F, Q
from django.utils import timezone

from game.core.locks import lock_games, locking
from game.daily.services import close_days
from game.models import Game
from game.play.actions import resign_for_player
from game.play.downtime import give_time_back
from game.races import advisor, referee, starting
from game.runtime.isolation import isolated
from game.tournaments import services as tournaments

#: Due games that are read in one round. Damaged ones among them are passed over.
_CANDIDATES = 200


def settle_due() -> bool:
    """One short round. True if it has left work for another."""
    now = timezone.now()
    give_time_back(now=now)
    # Before games expire: after a restart, the advisor first makes the moves that it owes.
    advisor.move_due(now=now)
    has_more = _expire_games(now)
    starting.settle_due(now=now)
    referee.finish_all()
    close_days(now=now)
    tournaments.close_due(now=now)
    return has_more


def _expire_games(now: datetime) -> bool:
    """All in races, whose rivals wait, and one other: a contest's close can end thousands."""
    due = Game.objects.filter(deadline__lte=now)
    races_first = due.order_by(F("race").asc(nulls_last=True), "deadline")
    is_enough = False
    for game_id, race_id in races_first.values_list("id", "race")[:_CANDIDATES]:
        if is_enough:
            return True
        with isolated(f"game {game_id}"):
            with locking():
                for game in lock_games(Q(pk=game_id, deadline__lte=now)):
                    resign_for_player(game=game, now=now)
            is_enough = race_id is None
    return False
