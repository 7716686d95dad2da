"""Keeping ended weeks and tournaments as they ended, when one of their players goes."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from game.clubs.league import scores_in_week
from game.core.days import day_of, monday_of, today
from game.models import Entrant, Game, KeptPlace, Member


def keep_places(*, player_id: int) -> None:
    """In every club and tournament. Call it before the account is barred or deleted."""
    keep_weeks(Member.objects.filter(player=player_id))
    ended = Q(tournament__ends_at__lte=timezone.now())
    Entrant.objects.filter(ended, player=player_id, player__barred=False).update(kept=True)


def keep_weeks(memberships: QuerySet[Member]) -> None:
    """Call it before these memberships end."""
    for member in memberships.filter(player__barred=False):
        first, last = monday_of(day_of(member.joined_at)), monday_of(today()) - timedelta(days=1)
        games = Game.objects.filter(player=member.player_id, daily__day__range=(first, last))
        mondays = {monday_of(day) for day in games.values_list("daily", flat=True)}
        KeptPlace.objects.bulk_create(
            (
                KeptPlace(club_id=member.club_id, player_id=member.player_id, monday=monday)
                for monday in mondays
            ),
            ignore_conflicts=True,
        )


def keep_places_without_a_name(*, player_id: int) -> None:
    """For an account that is about to be deleted with its games."""
    keep_places(player_id=player_id)
    Entrant.objects.filter(player=player_id, kept=True).update(player=None)
    places = KeptPlace.objects.filter(player=player_id)
    for monday in set(places.values_list("monday", flat=True)):
        for own in scores_in_week(monday, Q(player=player_id)):
            places.filter(monday=monday).update(player=None, scores=own.scores, bot=own.bot)
