"""Closing, cleaning up, exporting and verifying tournaments."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet

from game.core.days import GRACE
from game.core.hooks import BaseHooks, GameUpdate, Outage
from game.core.locks import lock_tournaments
from game.models import Entrant, Player, Tournament
from game.tournaments import services
from game.tournaments.selectors import HAS_ENTRANTS
from game.tournaments.verify import tournament_faults


class Hooks(BaseHooks):
    def settle(self, now: datetime) -> None:
        services.close_due(now=now)

    def give_time_back(self, outage: Outage) -> Iterable[GameUpdate]:
        latest = outage.ended + GRACE
        ending = Q(shown=False, starts_at__lt=outage.ended, ends_at__lte=latest)
        for tournament in lock_tournaments(ending):
            tournament.ends_at = min(tournament.ends_at + outage.length, latest)
            tournament.save(update_fields=["ends_at"])
            games = Q(tournament=tournament, outcome="")
            yield GameUpdate(games, {"closes_at": tournament.ends_at})

    def clean_up(self, now: datetime) -> Iterable[QuerySet[Any]]:
        closed = Tournament.objects.filter(shown=True)
        yield closed.filter(~HAS_ENTRANTS, ends_at__lt=now - timedelta(days=1))
        # Only its entrants can see a deleted club's tournament, so it goes when the last of them
        # does.
        yield closed.filter(private=True, club=None).exclude(entrants__player__isnull=False)

    def export(self, player: Player) -> dict[str, object]:
        own = Q(maker=player) | Q(pk__in=player.entrances.values("tournament"))
        found = Tournament.objects.filter(own).order_by("starts_at")
        fields = ("id", "name", "starts_at", "ends_at")
        return {"tournaments": list(found.values(*fields, made=Q(maker=player)))}

    def forget(self, player: Player) -> None:
        services.keep_places(player_id=player.pk)
        Entrant.objects.filter(player=player, kept=True).update(player=None)

    def verify(self) -> Iterable[str]:
        for each in Tournament.objects.iterator():
            yield from (f"tournament {each.id}: {fault}" for fault in tournament_faults(each))
