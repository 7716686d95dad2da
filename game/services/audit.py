"""Checking all that is derived against the seeds and actions that it is derived from."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from django.db.models import Model
from django.utils import timezone

from game.engine import IllegalMove
from game.engine.progress import Act
from game.models import Game, Player
from game.models.names import skeleton
from game.selectors.states import Version, versions
from game.services import leaderboards
from game.services.actions import result_of
from game.services.cleanup import kept_periods


def faults() -> Iterator[str]:
    """A line for each thing that is wrong. None names a seed. Call it in one snapshot."""
    for game in Game.objects.iterator():
        for fault in _of_game(game):
            yield f"game {game.id}: {fault}"
    for player in Player.objects.iterator():
        if player.skeleton != skeleton(player.name):
            yield f"player {player.name}: what is stored of the name’s look differs from the name"
        for fault in _of_leaderboards(player):
            yield f"player {player.name}: {fault}"


def _of_game(game: Game) -> Iterator[str]:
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
    result = game.outcome, game.score, game.time_ms, game.result_version
    if result != (replayed := _replayed_result(game, replay)):
        yield f"its result is {result}, but its replay gives {replayed}"


def _replayed_result(
    game: Game, replay: list[Version]
) -> tuple[str, int | None, int | None, int | None]:
    for before, after in pairwise(replay):
        act = Act(after.last["type"]) if after.last else None
        if act and (result := result_of(game.mode, act, before.progress, after.progress)):
            return result[0].value, result[1], after.clock_ms, after.number
    return "", None, None, None


def _of_leaderboards(player: Player) -> Iterator[str]:
    entries, standings = leaderboards.counted(player=player)
    if _contents(player.entries.all()) != _contents(entries):
        yield "the results on the tables differ from a recount"
    periods = kept_periods(timezone.now())
    expected = _contents(row for row in standings if row.period in periods)
    if _contents(player.standings.filter(period__in=periods)) != expected:
        yield "the totals on the tables differ from a recount"


def _contents(rows: Iterable[Model]) -> set[tuple[Any, ...]]:
    return {
        tuple(
            getattr(row, field.attname)
            for field in row._meta.concrete_fields
            if not (field.generated or field.auto_created)
        )
        for row in rows
    }
