"""What a viewer may see of a game. Every state that leaves the server comes from here.

A state never holds a sealed seed or a face-down card. Beyond that, two rules keep players of
one deal from learning it through each other:

- A daily game is locked to all who have no result of their own on that day.
- In a race, others see a board only up to the cards that every racer still playing has seen.
"""

from collections.abc import Collection, Iterable
from datetime import date
from functools import lru_cache
from itertools import takewhile

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.models import Daily, Game
from game.refusals import Code, Refusal
from game.schemas.games import State
from game.selectors.states import Version, current_version, state_at, versions
from game.selectors.viewers import Viewer


def state_for(game: Game, viewer: Viewer) -> State:
    """The newest state that `viewer` may see. Refuses if they may see none."""
    require_access(game, viewer)
    return player_state(game) if viewer.plays(game) else spectator_state(game)


def replay_for(game: Game, viewer: Viewer) -> list[State]:
    """Every version that `viewer` may see, each with the clock as it stood then."""
    require_access(game, viewer)
    visible = list(versions(game)) if viewer.plays(game) else _public_versions(game)
    ahead = game.seen - visible[-1].seen
    return [state_at(game, version, now=version.at, ahead=ahead) for version in visible]


def require_access(game: Game, viewer: Viewer) -> None:
    if locked_games([game], viewer):
        message = _("Finish this daily deal yourself first. Then you can see how others play it.")
        raise Refusal(Code.FORBIDDEN, message)


def locked_games(games: Iterable[Game], viewer: Viewer) -> set[str]:
    """The ids of those `games` that `viewer` may not see at all. At most one query."""
    guarded = [game for game in games if guarded_day(game) and not viewer.plays(game)]
    done = days_done(viewer, {game.daily_id for game in guarded if game.daily_id})
    return {game.id for game in guarded if game.daily_id not in done}


def open_results(viewer: Viewer) -> Q:
    """Among games with a result, those of which `viewer` may know it."""
    sealed_days = Daily.objects.filter(shown=False).values("day")
    done = Game.objects.filter(viewer.own_games, daily__in=sealed_days).exclude(outcome="")
    return Q(shown=True) | viewer.own_games | Q(daily__in=done.values("daily"))


def guarded_day(game: Game) -> date | None:
    """The day on which others need a result of their own to see `game`, if they do."""
    return None if game.shown else game.daily_id


def days_done(viewer: Viewer, days: set[date]) -> frozenset[date]:
    """Those of `days` on which the viewer's own daily game has a result."""
    if viewer.player_id is None:
        return frozenset()
    return finishers(days, [viewer.player_id]).get(viewer.player_id, frozenset())


def finishers(days: set[date], player_ids: Collection[int]) -> dict[int, frozenset[date]]:
    """`days_done` for many accounts in one query. Those who have done none are left out."""
    games = Game.objects.filter(player_id__in=player_ids, daily__in=days).exclude(outcome="")
    done: dict[int, frozenset[date]] = {}
    for player_id, day in games.values_list("player_id", "daily_id"):
        done[player_id] = done.get(player_id, frozenset()) | {day}
    return done


def player_state(game: Game) -> State:
    return state_at(game, current_version(game), now=timezone.now())


def spectator_state(game: Game) -> State:
    """The state for everyone but the player, once they have access."""
    version = spectator_version(game)
    return state_at(game, version, now=timezone.now(), ahead=game.seen - version.seen)


def spectator_version(game: Game) -> Version:
    if game.race and is_held_back(game):
        return _version_at_horizon(game, game.race.horizon)
    return current_version(game)


@lru_cache(maxsize=512)
def _version_at_horizon(game: Game, horizon: int) -> Version:
    """Once a game is past a horizon, no further action changes this. Games are equal by id."""
    return _public_versions(game)[-1]


def is_held_back(game: Game) -> bool:
    """Whether spectators see an older version than the player does."""
    return game.race is not None and not game.shown and game.seen > game.race.horizon


def could_signal(game: Game) -> bool:
    """Whether someone at this game may know cards that someone else at it has yet to turn.

    In a race that lasts to the end: rivals who still play are at each other's games too.
    """
    return not game.shown if game.race_id else bool(game.daily_id and not game.outcome)


def _public_versions(game: Game) -> list[Version]:
    horizon = game.race.horizon if game.race and is_held_back(game) else game.seen
    return list(takewhile(lambda version: version.seen <= horizon, versions(game)))
