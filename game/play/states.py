"""Builds a game's states. `visibility.py` decides who may see them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from game.engine import Phase, Rules, seal
from game.engine.progress import Act, Progress
from game.engine.risk import risk
from game.models import Game, notation
from game.play.schemas import Result, State


@dataclass(frozen=True, slots=True)
class Version:
    number: int
    progress: Progress
    #: The `type`, `cells` and `why` of the action that made it.
    last: dict[str, Any] | None
    #: The most cards turned up to here.
    seen: int
    at: datetime
    clock_ms: int


def current_version(game: Game) -> Version:
    at = game.moved_at or game.created_at
    return Version(game.version, game.progress, game.last, game.seen, at, game.clock_ms(at))


def versions(game: Game) -> Iterator[Version]:
    """Every version up to that of `game`, replayed from the seed in one query."""
    progress = Progress.of(game.seed, notation.read_moves(game.opening), Rules(game.rules))
    seen = progress.position.turned
    yield Version(0, progress, None, seen, game.created_at, 0)
    actions = game.actions.filter(version__lte=game.version).order_by("version")
    rows = actions.values_list("version", "type", "cells", "why", "at", "clock_ms")
    for number, act, cells, why, at, clock_ms in rows:
        progress = progress.after(Act(act), tuple(cells))
        seen = max(seen, progress.position.turned)
        last = {"type": act, "cells": cells, "why": why}
        yield Version(number, progress, last, seen, at, clock_ms)


def state_at(game: Game, version: Version, *, now: datetime | None, ahead: int = 0) -> State:
    """The state of one version, with its clock read at `now`, or else as it stood then."""
    progress, last = version.progress, version.last
    position = progress.position
    view = position.view
    has_result = game.result_version is not None and game.result_version <= version.number
    hint = last if last and last["type"] == Act.HINT else {}
    is_free = has_result or game.mode.free_help or not progress.line or progress.undo_is_free
    # What the next card would do is as secret as the card.
    waits = game.waiting and progress.line == game.progress.line
    if waits and position.card:
        position, has_result = replace(position, phase=Phase.PLACING, reason=None), False
    chance = None if waits else risk(view)
    warnings = game.mode.warnings(view)
    # A hint sees the stock, so it knows better than a warning.
    warnings = {m: mark for m, mark in warnings.items() if list(m.cells) != hint.get("cells")}
    can_undo = game.mode.has_help and progress.can_undo
    clock_ms = game.clock_ms(now) if now else version.clock_ms
    return State.model_validate(
        {
            "id": game.id,
            "version": version.number,
            "kind": game.kind,
            "rules": position.rules,
            "player": game.player.name if game.player else None,
            "phase": position.phase,
            "reason": position.reason,
            "board": position.board,
            "card": None if waits else view.card,
            "stock": len(position.stock),
            "removed": position.removed,
            "score": position.score,
            "lives": position.lives,
            "legal": [] if waits else [move.cells for move in view.legal_moves],
            "waiting": waits,
            "last": last,
            "hint": hint.get("cells"),
            "hint_why": hint.get("why"),
            "risk": chance and round(chance, 4),
            "dangers": [{"cells": move.cells, "mark": mark} for move, mark in warnings.items()],
            "undo": ("free" if is_free else "assisted") if can_undo else None,
            "seed": game.seed if game.shown else None,
            "seal": seal(game.seed) if game.mode.sealed else None,
            "elapsed_ms": game.time_ms if has_result else clock_ms,
            "result": Result.of(game) if has_result else None,
            "ranked": game.ranked,
            "bot": game.bot,
            "audience": game.audience,
            "day": game.daily_id,
            "race": game.race_id,
            "tournament": game.tournament_id,
            "ahead": ahead,
        }
    )
