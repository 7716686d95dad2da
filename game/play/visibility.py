"""What a viewer may see of a game. Every state that leaves the server comes from here.

A state never holds a sealed seed or a face-down card. Beyond that, a mode can keep the players of
one deal from learning it through each other: it locks others out, or holds its games back.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import takewhile
from typing import TypeAlias

from django.db.models import Q
from django.utils import timezone

from game.core.viewers import Viewer
from game.features import MODES
from game.models import Game
from game.play.schemas import State
from game.play.selectors import any_of
from game.play.states import Version, current_version, state_at, versions

#: What opens locked games to an account: the seeds on which it has a result, and its games' ids.
Keys: TypeAlias = frozenset[str]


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
        raise game.mode.locked(game)


def locked_games(games: Iterable[Game], viewer: Viewer) -> set[str]:
    """The ids of those `games` that `viewer` may not see at all. At most one query."""
    others = [game for game in games if not viewer.plays(game)]
    keys = keys_of(others, [viewer.player_id]).get(viewer.player_id, frozenset())
    return {game.id for game in others if is_locked(game, keys)}


def open_results(viewer: Viewer) -> Q:
    """Among games with a result, selects those whose result `viewer` may know."""
    if not viewer.key:
        return Q(shown=True)
    others = any_of(mode.results_open_to(viewer) for mode in MODES.values())
    return Q(shown=True) | viewer.own_games | others


def is_guarded(game: Game) -> bool:
    """Whether others need `Keys` to see it."""
    return game.mode.locks_others_out(game)


def is_locked(game: Game, keys: Keys) -> bool:
    return is_guarded(game) and keys.isdisjoint([game.seed, game.id])


def keys_of(games: Iterable[Game], player_ids: Collection[int | None]) -> dict[int | None, Keys]:
    """Each account's `Keys` to these games, in one query. Accounts without any are left out."""
    guarded = [game for game in games if is_guarded(game) and game.mode.result_unlocks]
    seeds, kinds = {game.id: game.seed for game in guarded}, {game.kind for game in guarded}
    if not (seeds and any(player_ids)):
        return {}
    theirs = Game.objects.filter(player__in=player_ids, seed__in={*seeds.values()}, kind__in=kinds)
    keys: dict[int | None, Keys] = {}
    for player_id, seed, game_id, outcome in theirs.values_list("player", "seed", "id", "outcome"):
        if outcome or game_id in seeds:
            keys[player_id] = keys.get(player_id, frozenset()) | {seed if outcome else game_id}
    return keys


def keys_to_games_of(player_id: int, viewer: Viewer) -> frozenset[tuple[str, str]]:
    """Two others with the same keys may know the same of this player's games."""
    if viewer.player_id is None:
        return frozenset()
    sealed = Game.objects.filter(player=player_id, shown=False).values("seed")
    finished = Game.objects.filter(viewer.own_games, seed__in=sealed).exclude(outcome="")
    return frozenset(finished.values_list("kind", "seed"))


def is_result_withheld(game: Game) -> bool:
    """In a game that is held back, a result would tell how far the board is past the horizon."""
    return game.mode.holds_back(game)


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
    """Whether a reaction could tell someone at this game of cards that they have yet to turn.

    In a race that holds until the end, as rivals who still play can watch each other's games.
    """
    return is_result_withheld(game) or (is_guarded(game) and not game.outcome)


def read_horizons(games: list[Game]) -> None:
    """Saves a query for each of `games` that is held back."""
    for mode in MODES.values():
        if own := [game for game in games if game.mode is mode and mode.holds_back(game)]:
            mode.read_horizons(own)


def _horizon(game: Game) -> int:
    """How many of its cards others may see."""
    return game.mode.horizon(game) if is_result_withheld(game) else game.seen


@lru_cache(maxsize=512)
def _version_at(game: Game, horizon: int) -> Version:
    """It can be cached by the game's id, as no action past the horizon changes it."""
    return _public_versions(game)[-1]


def _public_versions(game: Game) -> list[Version]:
    return list(takewhile(lambda version: version.seen <= _horizon(game), versions(game)))
