"""Checking a game's stored position and result against its seed and actions."""

from collections.abc import Iterator
from itertools import pairwise

from game.engine import IllegalMove
from game.engine.progress import Act
from game.features import MODES
from game.models import Game
from game.play.states import Version, versions


def game_faults(game: Game) -> Iterator[str]:
    if game.kind not in MODES:
        yield f"its kind, {game.kind}, is unknown"
        return
    if game.audience and not game.mode.can_invite:
        yield "it has an audience, which its kind cannot invite"
    numbers = list(game.actions.order_by("version").values_list("version", flat=True))
    if numbers != list(range(1, game.version + 1)):
        yield f"it is at version {game.version}, but has {len(numbers)} actions or a gap"
        return
    try:
        replay = list(versions(game))
        stored = game.progress, game.seen, game.last
    except (IllegalMove, ValueError, LookupError, TypeError):
        yield "it cannot be replayed"
        return
    if stored != (replay[-1].progress, replay[-1].seen, replay[-1].last):
        yield "its stored state differs from its replay"
    result = game.outcome, game.score, game.lives, game.time_ms, game.result_version
    if result != (replayed := _replayed_result(game, replay)):
        yield f"its result is {result}, but its replay gives {replayed}"


def _replayed_result(game: Game, replay: list[Version]) -> tuple[object, ...]:
    for before, after in pairwise(replay):
        act = Act(after.last["type"]) if after.last else None
        if act and (result := game.mode.result_of(act, before.progress, after.progress)):
            outcome, counted = result
            return outcome.value, counted.score, counted.lives, after.clock_ms, after.number
    return "", None, None, None, None
