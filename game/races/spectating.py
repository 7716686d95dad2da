"""A race as spectators see it, updated from the racers' states without reading the database."""

from collections import deque
from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import islice
from typing import NamedTuple

from django.utils import timezone

from game.core.viewers import STRANGER
from game.models import Game, Racer
from game.models.ids import is_id
from game.play.room import GameChanged
from game.play.schemas import State
from game.play.states import state_at, versions
from game.play.visibility import is_held_back, spectator_version
from game.races.schemas import RaceState
from game.races.selectors import board_fields, horizon_of, racers_of, state_of

_SEAT_FIELDS = ("id", "race__status", "race__starts_at", "race__lost_ms", "race__rematch", "game")


class RaceFingerprint(NamedTuple):
    """A cheap summary that changes whenever the race's state does."""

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
        # Read the fingerprint first. A change between the two reads then causes another read.
        self.seats = fingerprints([race_id])[race_id].seats if is_id(race_id) else []
        racers = racers_of(race_id)
        self._state = state_of(racers, STRANGER)
        self._queues = {racer.game.id: _StateQueue(racer.game) for racer in racers if racer.game}

    def add(self, change: GameChanged) -> bool:
        """Returns False if an earlier change was missed, so that the race must be read again."""
        state, revision = change.player, change.revision
        if (queue := self._queues.get(state.id)) is None:
            return False
        if (revision, state.version) == (queue.revision + 1, queue.newest.version + 1):
            queue.add(state, seen=change.seen)
        return revision <= queue.revision

    def revisions(self) -> dict[str, int]:
        return {game_id: queue.revision for game_id, queue in self._queues.items()}

    def snapshot(self) -> tuple[RaceState, list[State]]:
        """The race and each of its games, as spectators may see them now."""
        horizon = horizon_of(q.seen for q in self._queues.values() if not q.newest.result)
        games = {game_id: queue.up_to(horizon) for game_id, queue in self._queues.items()}
        racers = [
            racer.model_copy(update=board_fields(games[racer.game])) if racer.game else racer
            for racer in self._state.racers
        ]
        race = self._state.model_copy(update={"now": timezone.now(), "racers": racers})
        return race, list(games.values())


class _StateQueue:
    """A racer's states, from the one that others see to the newest."""

    def __init__(self, game: Game) -> None:
        now, first = timezone.now(), spectator_version(game)
        later = islice(versions(game), first.number + 1, None) if is_held_back(game) else ()
        self._states = deque(
            _TimedState(each.seen, state_at(game, each, now=now), now) for each in [first, *later]
        )
        self._other_changes = game.revision - self.newest.version

    @property
    def revision(self) -> int:
        return self.newest.version + self._other_changes

    @property
    def newest(self) -> State:
        return self._states[-1].state

    @property
    def seen(self) -> int:
        return self._states[-1].seen

    def add(self, state: State, *, seen: int) -> None:
        self._states.append(_TimedState(seen, state, timezone.now()))

    def up_to(self, horizon: int) -> State:
        """The same state as `spectator_state` gives. Older ones are dropped: horizons only grow."""
        while len(self._states) > 1 and self._states[1].seen <= horizon:
            self._states.popleft()
        seen, state, at = self._states[0]
        since = 0 if state.result else max(0, (timezone.now() - at) // timedelta(milliseconds=1))
        current = {"ahead": self.seen - seen, "bot": self.newest.bot}
        return state.model_copy(update={"elapsed_ms": state.elapsed_ms + since, **current})


class _TimedState(NamedTuple):
    seen: int
    state: State
    #: When `state.elapsed_ms` was measured.
    at: datetime
