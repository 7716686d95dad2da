"""A stored game as a `Record`."""

from datetime import datetime, timedelta

from django.utils import timezone

from game.models import Game
from game.offline.schemas import Record


def record_of(game: Game) -> Record:
    """Its actions up to the version of `game`, in one query. Its seed must be shown."""
    if not game.shown:
        raise ValueError(f"The seed of game {game.id} is sealed.")
    now = timezone.now()

    def age_ms(at: datetime) -> int:
        return max(0, (now - at) // timedelta(milliseconds=1))

    actions = game.actions.filter(version__lte=game.version).order_by("version")
    rows = actions.values_list("type", "cells", "at")
    return Record.of(
        game,
        seed=game.seed,
        audience=game.audience,
        age_ms=age_ms(game.created_at),
        actions=[(act, cells, age_ms(at)) for act, cells, at in rows],
    )
