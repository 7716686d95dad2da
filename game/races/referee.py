"""Ending a race, once each of its games has a result."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils import timezone

from game.core.locks import lock, lock_games, lock_players, locking
from game.engine.ranking import merit, time_counts
from game.leaderboards.services import add_result
from game.models import Game, Race, Racer, RaceStatus
from game.models.ids import is_id
from game.models.revisions import revise
from game.play.room import publish
from game.races import ratings
from game.races.room import race_changed
from game.races.selectors import no_such_race
from game.runtime.isolation import isolated


def finish_all() -> None:
    """Catches up on races whose last result was written by a process that then died."""
    for race_id in _decided().values_list("id", flat=True):
        with isolated(f"race {race_id}"):
            finish_if_decided(race_id)


@locking()
def finish_if_decided(race_id: str) -> None:
    race = lock_race(race_id)
    if _decided().filter(pk=race_id).exists():
        _finish(race)


def lock_race(race_id: str) -> Race:
    for race in lock(Race, Q(pk=race_id)) if is_id(race_id) else ():
        return race
    raise no_such_race()


def places_in(race: Race, games: Collection[Game]) -> dict[str, int]:
    """Each game's place. Racers who made no move share the last; if all did, nobody is placed."""
    moved = [game for game in games if game.moved_before_result]
    return {
        game.id: 1 + sum(game not in moved or _beats(other, game, race) for other in moved)
        for game in games
        if moved
    }


def _decided() -> QuerySet[Race]:
    return Race.objects.filter(status=RaceStatus.RUNNING).exclude(games__outcome="")


def _finish(race: Race) -> None:
    players = lock_players(race.racers.values_list("player_id", flat=True))
    lock_games(Q(race=race))
    race.status, race.finished_at = RaceStatus.FINISHED, timezone.now()
    race.save(update_fields=["status", "finished_at"])
    revise(race.games.all(), shown=True)
    games = {game.id: game for game in race.games.select_related("player")}
    for game in games.values():
        publish(game)
    race_changed(race.id)

    racers = list(race.racers.all())
    places = places_in(race, games.values())
    for racer in racers:
        racer.game = game = games[racer.game_id or ""]
        racer.place = places.get(game.id)
        add_result(game=game)
    # The advisor has no account, so a race against it has only one player and is not rated.
    if places and not race.void:
        ratings.rate(racers=racers, players=players)
    Racer.objects.bulk_update(racers, ["place", "rating_before", "rating_after"])


def _beats(game: Game, rival: Game, race: Race) -> bool:
    """A faster time counts only if the lead is longer than any outage."""
    own, theirs = (merit(each.score or 0, each.lives) for each in (game, rival))
    if own != theirs or not time_counts(game.score or 0, game.lives):
        return own > theirs
    return (game.time_ms or 0) + race.lost_ms < (rival.time_ms or 0)
