"""Finding games."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from game.models import Game
from game.models.games import GOING_ON
from game.models.ids import is_id
from game.modes import RANDOM, Mode, kinds
from game.refusals import no_such_game
from game.selectors.viewers import Viewer

LIVE_FOR = timedelta(minutes=5)
MOST_LISTED = 200
LISTED_KINDS = ~Q(kind__in=kinds(lambda mode: not mode.listed))


def get_game(game_id: str) -> Game:
    if is_id(game_id):
        for game in Game.objects.select_related("player").filter(pk=game_id):
            return game
    raise no_such_game()


def revisions(game_ids: Collection[str]) -> dict[str, int]:
    return dict(Game.objects.filter(pk__in=game_ids).values_list("id", "revision"))


def open_games(viewer: Viewer, mode: Mode | None = None) -> QuerySet[Game]:
    """The viewer's games without a result, newest first."""
    games = Game.objects.filter(viewer.own_games, Q(kind=mode.kind) if mode else Q(), outcome="")
    return games.select_related("player").order_by("-created_at")


def last_played(viewer: Viewer) -> Game | None:
    """The viewer's newest game of a kind that has a leaderboard."""
    games = Game.objects.filter(viewer.own_games, played=True)
    return games.filter(kind__in=kinds(lambda mode: mode.ranked_by)).order_by("-created_at").first()


def usual_kind(viewer: Viewer) -> str:
    """The kind that "New deal" gives: whichever the viewer chose last."""
    games = Game.objects.filter(viewer.own_games, kind__in=kinds(lambda mode: mode.deals_anew))
    return games.order_by("-created_at").values_list("kind", flat=True).first() or RANDOM.kind


def listed_now() -> QuerySet[Game]:
    """Listed games that can go on and had a move lately, the latest move first."""
    # A racer's board stays until the race is over: its leaving would give the result away.
    going_on = GOING_ON | Q(kind__in=kinds(lambda mode: mode.has_horizon), shown=False)
    games = Game.objects.filter(going_on, moved_at__gte=timezone.now() - LIVE_FOR)
    # The advisor's game in a race is nobody's, and so is one that a deleted account left behind.
    games = games.filter(LISTED_KINDS).exclude(player=None, guest="")
    games = games.exclude(player__listed=False).select_related("player", "race")
    return games.order_by("-moved_at")
