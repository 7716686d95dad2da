"""The advisor as a racer. Its moves are planned at the start, and each is made when it is due."""

import random
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q

from game.core.locks import lock_games, locking
from game.engine.players import Strength
from game.engine.progress import act_of
from game.models import Game, Racer, RaceStatus, notation
from game.play.actions import add_action
from game.runtime.isolation import isolated

#: The average seconds per move. A won game has 74 moves.
_SECONDS_PER_MOVE = {Strength.CASUAL: 3.2, Strength.STEADY: 2.5, Strength.MASTER: 1.9}


def make_due_moves(*, now: datetime) -> None:
    """Once its rival has a result, the advisor makes all moves at once, stamped as planned."""
    rivals = Game.objects.filter(race=OuterRef("race"), outcome="").exclude(pk=OuterRef("game"))
    racers = Racer.objects.filter(
        race__status=RaceStatus.RUNNING, advisor__isnull=False, game__outcome=""
    )
    for racer in racers.select_related("game").annotate(has_rival=Exists(rivals)):
        until = now if racer.has_rival else None
        if racer.game and _is_due(racer, racer.game, until):
            with isolated(f"game {racer.game_id}"), locking():
                for game in lock_games(Q(pk=racer.game_id)):
                    while _is_due(racer, game, until):
                        move = notation.read_moves(racer.plan)[game.version]
                        at = _due_at(racer, game)
                        add_action(game=game, act=act_of(move), cells=move.cells, at=at)


def _is_due(racer: Racer, game: Game, until: datetime | None) -> bool:
    return not game.outcome and (until is None or _due_at(racer, game) <= until)


def _due_at(racer: Racer, game: Game) -> datetime:
    # The pause varies, but it is the same in every process and does not depend on the cards.
    factor = random.Random(f"{game.id}:{game.version}").uniform(0.5, 1.5)
    pause = timedelta(seconds=factor * _SECONDS_PER_MOVE[Strength(racer.advisor or 0)])
    return (game.moved_at or game.started_at or game.created_at) + pause
