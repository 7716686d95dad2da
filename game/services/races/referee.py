"""Following a running race: moving its horizon, and ending it.

The referee may be late but never early, and a late horizon only hides a little more.
"""

from typing import Any

from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from game import hub
from game.models import Game, Race, Racer, RaceStatus
from game.models.revisions import revise
from game.runtime.isolation import isolated
from game.services import leaderboards
from game.services.locks import lock_games, lock_players, lock_race, locking
from game.services.races import ratings


def after_action(game: Game) -> None:
    """If this fails, `follow_all` makes up for it."""
    if not game.shown:
        _follow(str(game.race_id))


def follow_all() -> None:
    """For a process that died between a move and its consequences."""
    for race_id, horizon, slowest in _running():
        if slowest != horizon:
            with isolated(f"race {race_id}"):
                _follow(race_id)


def _running() -> QuerySet[Race, Any]:
    """Each race's id and horizon, and the cards seen by its slowest racer without a result."""
    slowest = Min("games__seen", filter=Q(games__outcome=""))
    races = Race.objects.filter(status=RaceStatus.RUNNING).annotate(slowest=slowest)
    return races.values_list("id", "horizon", "slowest")


def _follow(race_id: str) -> None:
    # Most moves leave the horizon where it is, and so need no lock.
    if any(slowest != horizon for _id, horizon, slowest in _running().filter(pk=race_id)):
        with locking():
            race = lock_race(race_id)
            for _id, _horizon, slowest in _running().filter(pk=race_id):
                if slowest is None:
                    _finish(race)
                elif slowest > race.horizon:
                    _move_horizon(race, slowest)
    hub.race_changed(race_id)


def _move_horizon(race: Race, horizon: int) -> None:
    # All are locked, so that no move is published with the old horizon and a newer revision.
    lock_games(Q(race=race))
    held_back = race.games.filter(seen__gt=race.horizon)
    race.horizon = horizon
    race.save(update_fields=["horizon"])
    _republish(held_back)


def _finish(race: Race) -> None:
    players = lock_players(race.racers.values_list("player_id", flat=True))
    lock_games(Q(race=race))
    race.status, race.finished_at = RaceStatus.FINISHED, timezone.now()
    race.save(update_fields=["status", "finished_at"])
    games = {game.id: game for game in _republish(race.games.all(), shown=True)}

    racers = list(race.racers.all())
    for racer in racers:
        racer.game = game = games[racer.game_id or ""]
        racer.place = 1 + sum(_beats(other, game, race) for other in games.values())
        leaderboards.enter(game=game)
    # The advisor has no account, so a race against it leaves nobody to be rated against.
    if not race.void:
        ratings.rate(racers=racers, players=players)
    Racer.objects.bulk_update(racers, ["place", "rating_before", "rating_after"])


def _beats(game: Game, rival: Game, race: Race) -> bool:
    """By the score, and then by a lead in time that an outage cannot account for."""
    if game.score != rival.score:
        return (game.score or 0) > (rival.score or 0)
    return (game.time_ms or 0) + race.lost_ms < (rival.time_ms or 0)


def _republish(games: QuerySet[Game], **changes: Any) -> list[Game]:
    revise(games, **changes)
    revised = list(games.select_related("player"))
    for game in revised:
        hub.publish(game)
    return revised
