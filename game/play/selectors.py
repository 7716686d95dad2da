"""Finding games."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cache, reduce
from operator import or_

from django.db.models import Case, Q, QuerySet, When
from django.utils import timezone

from game.core.viewers import Viewer
from game.features import MODES, kinds
from game.models import Game
from game.models.games import GOING_ON
from game.models.ids import get_by_id, is_id
from game.refusals import no_such_game

LIVE_FOR = timedelta(minutes=5)
MOST_LISTED = 200
#: How long a game that goes on after its result is offered for resuming.
_RESUMABLE_FOR = timedelta(hours=24)
_GAMES_SEARCHED = 10


def get_game(game_id: str) -> Game:
    return get_by_id(Game.objects.select_related("player"), game_id, no_such_game)


def open_games(viewer: Viewer, kind: str | None = None) -> QuerySet[Game]:
    """The viewer's games without a result, newest first."""
    games = Game.objects.filter(viewer.own_games, Q(kind=kind) if kind else Q(), outcome="")
    return games.select_related("player").order_by("-created_at")


def unfinished_games(viewer: Viewer) -> list[Game]:
    """The games to resume: open ones with moves, then those played on after their result."""
    if not viewer.key:
        return []
    newest = Game.objects.filter(viewer.own_games).order_by("-created_at")[:_GAMES_SEARCHED]
    of_each_kind = {game.kind: game for game in reversed(newest)}
    played_on = [
        game
        for game in reversed(of_each_kind.values())
        if game.outcome
        and not game.position.is_over
        and (game.moved_at or game.created_at) > timezone.now() - _RESUMABLE_FOR
    ]
    begun = newest if len(newest) < _GAMES_SEARCHED else open_games(viewer)
    return [*(game for game in begun if game.played and not game.outcome), *played_on]


def latest_game_ids(viewer: Viewer, *, besides: Game) -> list[str]:
    """The few games that the viewer began or played last, where spectators may still be."""
    others = Game.objects.exclude(pk=besides.pk).values_list("id", flat=True)
    begun = others.filter(viewer.own_games).order_by("-created_at")
    # The `Case` makes the database search the live games, and not the viewer's whole history.
    live = others.filter(moved_at__gte=timezone.now() - LIVE_FOR).order_by("-moved_at")
    played = live.alias(own=Case(When(viewer.own_games, then=1))).filter(own=1)
    return list({*begun[:3], *played[:3]})


def next_game_id(game: Game, *, since: datetime) -> str | None:
    """The newest listed game that this one's player has begun since then."""
    owner = Viewer(game.player_id, game.guest)
    games = Game.objects.filter(
        owner.own_games, listed_games(), created_at__gt=max(since, game.created_at)
    )
    games = games.exclude(player__listed=False).order_by("-created_at")
    return games.values_list("id", flat=True).first()


def is_listed(game: Game) -> bool:
    return game.mode.is_listed(game) and (not game.player or game.player.listed)


def has_played(viewer: Viewer, seed: str) -> bool:
    """Whether a further game on this deal would be unranked."""
    return Game.objects.filter(viewer.own_games, seed=seed, played=True).exists()


def last_ranked_kind(viewer: Viewer) -> str | None:
    """The kind of the viewer's newest game, among the kinds that have a leaderboard."""
    games = Game.objects.filter(viewer.own_games, played=True, kind__in=kinds(lambda m: m.ranked))
    return games.order_by("-created_at").values_list("kind", flat=True).first()


def game_to_return_to(viewer: Viewer, *, came_from: str) -> Game | None:
    """The game with that id, or else the viewer's newest that can go on."""
    named = Game.objects.filter(pk=came_from).first() if is_id(came_from) else None
    return named or open_games(viewer).first() or next(iter(unfinished_games(viewer)), None)


def listed_now() -> QuerySet[Game]:
    """Listed games that can go on and had a move lately, the latest move first."""
    return _in_the_lobby().filter(moved_at__gte=timezone.now() - LIVE_FOR)


def listed_games() -> Q:
    """Selects the games that their modes let pages link to."""
    unlisted = any_of(mode.unlisted_games() for mode in MODES.values())
    return (~Q(kind__in=kinds(lambda mode: not mode.listed)) | Q(audience=True)) & ~unlisted


def any_of(conditions: Iterable[Q]) -> Q:
    return reduce(or_, conditions)


@cache
def _in_the_lobby() -> QuerySet[Game]:
    return (
        Game.objects.filter(listed_games())
        .filter(GOING_ON | any_of(mode.lingering_games() for mode in MODES.values()))
        # The advisor's games are nobody's, and so are those that a deleted account left behind.
        .exclude(player=None, guest="")
        .exclude(player__listed=False)
        .select_related("player", "race")
        .order_by("-moved_at")
    )
