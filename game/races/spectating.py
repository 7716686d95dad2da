"""A race as spectators see it, kept up to date from its racers' states instead of the database."""

from collections import deque
from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import islice
from typing import NamedTuple

from django.utils import timezone

from game.core.viewers import STRANGER
from game.models import Game, Racer
from game.models.ids import is_id
from game.play.schemas import State
from game.play.states import state_at, versions
from game.play.visibility import is_held_back, spectator_version
from game.races.schemas import RaceState
from game.races.selectors import board_fields, horizon_of, racers_of, state_of

_SEAT_FIELDS = ("id", "race__status", "race__starts_at", "race__lost_ms", "race__rematch", "game")


class RaceFingerprint(NamedTuple):
    """Whatever changes in a race's state, changes here too."""

    seats: list[tuple[object, ...]]
    revisions: dict[str, int]


def fingerprints(race_ids: Collection[str]) -> dict[str, RaceFingerprint]:
    found = {race_id: RaceFingerprint([], {}) for race_id in race_ids}
    fields = ("race", "game__revision", "player__name", "player__rating", *_SEAT_FIELDS)
    for race_id, revision, *seat in Racer.objects.filter(race__in=race_ids).values_list(*fields):
        found[race_id].seats.append(tuple(seat))
        if revision is not None:
            found[race_id].revisions[seat[-1]] = revision
    return found


class RaceView:
    def __init__(self, race_id: str) -> None:
        # Read first, so that it is never newer than what it stands for.
        self.seats = fingerprints([race_id])[race_id].seats if is_id(race_id) else []
        racers = racers_of(race_id)
        self._state = state_of(racers, STRANGER)
        self._trails = {racer.game.id: _Trail(racer.game) for racer in racers if racer.game}

    def add(self, state: State, *, revision: int, seen: int) -> bool:
        """False if something is missing before it, so that the race has to be read again."""
        if (trail := self._trails.get(state.id)) is None:
            return False
        if (revision, state.version) == (trail.revision + 1, trail.newest.version + 1):
            trail.add(state, seen=seen)
        return revision <= trail.revision

    def revisions(self) -> dict[str, int]:
        return {game_id: trail.revision for game_id, trail in self._trails.items()}

    def now(self) -> tuple[RaceState, list[State]]:
        """The race, and each of its games."""
        horizon = horizon_of(t.seen for t in self._trails.values() if not t.newest.result)
        games = {game_id: trail.up_to(horizon) for game_id, trail in self._trails.items()}
        racers = [
            racer.model_copy(update=board_fields(games[racer.game])) if racer.game else racer
            for racer in self._state.racers
        ]
        race = self._state.model_copy(update={"now": timezone.now(), "racers": racers})
        return race, list(games.values())


class _Trail:
    """A racer's states, from the one that others see to the newest."""

    def __init__(self, game: Game) -> None:
        now, first = timezone.now(), spectator_version(game)
        later = islice(versions(game), first.number + 1, None) if is_held_back(game) else ()
        self._steps = deque(
            _Step(each.seen, state_at(game, each, now=now), now) for each in [first, *later]
        )
        self._other_changes = game.revision - self.newest.version

    @property
    def revision(self) -> int:
        return self.newest.version + self._other_changes

    @property
    def newest(self) -> State:
        return self._steps[-1].state

    @property
    def seen(self) -> int:
        return self._steps[-1].seen

    def add(self, state: State, *, seen: int) -> None:
        self._steps.append(_Step(seen, state, timezone.now()))

    def up_to(self, horizon: int) -> State:
        """What `spectator_state` would give. A horizon never goes back."""
        while len(self._steps) > 1 and self._steps[1].seen <= horizon:
            self._steps.popleft()
        seen, state, at = self._steps[0]
        since = 0 if state.result else max(0, (timezone.now() - at) // timedelta(milliseconds=1))
        news = {"ahead": self.seen - seen, "bot": self.newest.bot}
        return state.model_copy(update={"elapsed_ms": state.elapsed_ms + since, **news})


class _Step(NamedTuple):
    seen: int
    state: State
    #: When its clock was read.
    at: datetime
