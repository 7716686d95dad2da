"""What a viewer may see of a game. Every state that leaves the server comes from here.

A state never holds a sealed seed or a face-down card. Beyond that, a mode's `Guard` keeps
the players of one deal from learning it through each other.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import takewhile
from typing import TypeAlias

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.core.viewers import Viewer
from game.engine.cards import DECK
from game.models import Daily, Game
from game.modes import Guard, kinds
from game.play.schemas import State
from game.play.states import Version, current_version, state_at, versions
from game.refusals import Code, Refusal

#: What opens guarded games to an account: the seeds on which it has a result, and its own games.
Keys: TypeAlias = frozenset[str]
_GUARDED = kinds(lambda mode: mode.guard is Guard.OWN_RESULT_FIRST)


class Locked(Refusal):
    def __init__(self, game: Game) -> None:
        self.day = game.daily_id
        super().__init__(
            Code.FORBIDDEN,
            _("Finish this daily deal yourself first. Then you can see how others play it.")
            if self.day
            else _(
                "Until its tournament is over, this game is for those who have played its deal."
            ),
        )


def state_for(game: Game, viewer: Viewer) -> State:
    """The newest state that `viewer` may see. Refuses if they may see none."""
    require_access(game, viewer)
    return player_state(game) if viewer.plays(game) else spectator_state(game)


def replay_for(game: Game, viewer: Viewer) -> list[State]:
    """Every version that `viewer` may see, each with the clock as it stood then."""
    require_access(game, viewer)
    visible = list(versions(game)) if viewer.plays(game) else _public_versions(game)
    ahead = game.seen - visible[-1].seen
    return [state_at(game, version, now=None, ahead=ahead) for version in visible]


def require_access(game: Game, viewer: Viewer) -> None:
    if locked_games([game], viewer):
        raise Locked(game)


def locked_games(games: Iterable[Game], viewer: Viewer) -> set[str]:
    """The ids of those `games` that `viewer` may not see at all. At most one query."""
    others = [game for game in games if not viewer.plays(game)]
    keys = keys_of(others, [viewer.player_id]).get(viewer.player_id, frozenset())
    return {game.id for game in others if is_locked(game, keys)}


def open_results(viewer: Viewer) -> Q:
    """Among games with a result, those of which `viewer` may know it."""
    if not viewer.key:
        return Q(shown=True)
    sealed_days = Daily.objects.filter(shown=False).values("day")
    done = Game.objects.filter(viewer.own_games, daily__in=sealed_days).exclude(outcome="")
    return Q(shown=True) | viewer.own_games | Q(daily__in=done.values("daily"))


def is_guarded(game: Game) -> bool:
    """Whether others need a result of their own on its deal to see it."""
    return game.mode.guard is Guard.OWN_RESULT_FIRST and not game.shown


def is_locked(game: Game, keys: Keys) -> bool:
    return is_guarded(game) and keys.isdisjoint([game.seed, game.id])


def keys_of(games: Iterable[Game], player_ids: Collection[int | None]) -> dict[int | None, Keys]:
    """What opens `games` to these accounts, in one query. Those with no key are left out."""
    seeds = {game.id: game.seed for game in games if is_guarded(game)}
    if not (seeds and any(player_ids)):
        return {}
    theirs = Game.objects.filter(
        player__in=player_ids, seed__in=set(seeds.values()), kind__in=_GUARDED
    )
    keys: dict[int | None, Keys] = {}
    for player_id, seed, game_id, outcome in theirs.values_list("player", "seed", "id", "outcome"):
        if outcome or game_id in seeds:
            keys[player_id] = keys.get(player_id, frozenset()) | {seed if outcome else game_id}
    return keys


def is_result_withheld(game: Game) -> bool:
    """A result would tell how far a board is past the horizon."""
    return game.mode.has_horizon and not game.shown


def player_state(game: Game) -> State:
    return state_at(game, current_version(game), now=timezone.now())


def spectator_state(game: Game) -> State:
    """The state for everyone but the player, once they have access."""
    version = spectator_version(game)
    return state_at(game, version, now=timezone.now(), ahead=game.seen - version.seen)


def spectator_version(game: Game) -> Version:
    return _version_at(game, _horizon(game)) if is_held_back(game) else current_version(game)


def is_held_back(game: Game) -> bool:
    """Whether spectators see an older version than the player does."""
    return game.seen > _horizon(game)


def could_signal(game: Game) -> bool:
    """Whether someone at this game may know cards that someone else at it has yet to turn.

    In a race that lasts to the end: rivals who still play are at each other's games too.
    """
    return is_result_withheld(game) or (is_guarded(game) and not game.outcome)


def horizon_of(seen: Iterable[int]) -> int:
    """From the cards that each racer without a result has turned."""
    return min(seen, default=len(DECK))


def read_horizons(games: Iterable[Game]) -> None:
    """Saves a query for each of `games` that is in a race."""
    races = [game.race for game in games if is_result_withheld(game) and game.race]
    if not races:
        return
    seen = defaultdict(list)
    going_on = Game.objects.filter(race__in={race.id for race in races}, outcome="")
    for race_id, cards in going_on.values_list("race", "seen"):
        seen[race_id].append(cards)
    for race in races:
        race.horizon = horizon_of(seen[race.id])


def _horizon(game: Game) -> int:
    """How many of its cards others may see."""
    if not (is_result_withheld(game) and game.race):
        return game.seen
    if game.race.horizon is None:
        read_horizons([game])
    return game.race.horizon or 0


@lru_cache(maxsize=512)
def _version_at(game: Game, horizon: int) -> Version:
    """Once a game is past a horizon, no further action changes this. Games are equal by id."""
    return _public_versions(game)[-1]


def _public_versions(game: Game) -> list[Version]:
    return list(takewhile(lambda version: version.seen <= _horizon(game), versions(game)))
