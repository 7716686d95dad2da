"""Finding games."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from game.engine import Phase
from game.models import Game, Kind, prepared
from game.refusals import no_such_game
from game.selectors.viewers import Viewer

LIVE_FOR = timedelta(minutes=5)
MOST_LISTED = 200
_GOING_ON = Q(phase__in=[Phase.PLACING, Phase.CLEARING])


def get_game(game_id: str) -> Game:
    if game := prepared.find_game(game_id):
        return game
    raise no_such_game()


def revisions(game_ids: Collection[str]) -> dict[str, int]:
    return dict(Game.objects.filter(pk__in=game_ids).values_list("id", "revision"))


def open_games(viewer: Viewer) -> QuerySet[Game]:
    """The viewer's games without a result, newest first."""
    games = Game.objects.filter(viewer.own_games, outcome="")
    return games.select_related("player").order_by("-created_at")


def last_played(viewer: Viewer) -> Game | None:
    """The viewer's newest game of a kind that has a table."""
    games = Game.objects.filter(viewer.own_games, played=True).exclude(kind=Kind.PRACTICE)
    return games.order_by("-created_at").first()


def usual_kind(viewer: Viewer) -> str:
    """Shuffled or fair: whichever the viewer chose last."""
    games = Game.objects.filter(viewer.own_games, kind__in=[Kind.RANDOM, Kind.FAIR])
    return games.order_by("-created_at").values_list("kind", flat=True).first() or Kind.RANDOM


def listed_now() -> QuerySet[Game]:
    """Listed games that can go on and had a move lately, the latest move first."""
    # A racer's board stays until the race is over: its leaving would give the result away.
    going_on = _GOING_ON | Q(race__isnull=False, shown=False)
    games = Game.objects.filter(going_on, moved_at__gte=timezone.now() - LIVE_FOR)
    # The advisor's game in a race is nobody's, and so is one that a deleted account left behind.
    games = games.exclude(player=None, guest="")
    games = games.exclude(player__listed=False).select_related("player", "race")
    return games.order_by("-moved_at")
