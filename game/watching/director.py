"""Chooses what is live on TV. It knows only what anyone may see, so its choice gives nothing away.

A party by code is never on: its link is its secret, and its wall shows the code and the names.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import IntEnum

from game.engine.commentary import danger
from game.play.visibility import is_guarded
from game.watching.lobby import LiveGame, Lobby
from game.watching.schemas import Programme

#: From this score on, a game has something to lose.
HALFWAY = 26
#: From this score on, every card can decide a game.
_ENDGAME = 44
#: A race is close while its best two who still play are at most this many points apart.
_CLOSE = 4
#: What has just come on stays for at least this long, unless it ends.
SHORTEST = timedelta(seconds=8)


class Interest(IntEnum):
    """TV cuts away only for something that is `_CLEARLY` higher."""

    #: Only bots play, or the game has its result already.
    SIDESHOW = 0
    GAME = 2
    #: A game past halfway, or a race that is not close.
    PROMISING = 3
    #: A game at its crisis, or a close race.
    GRIPPING = 4
    PARTY = 5


_CLEARLY = 2


@dataclass(frozen=True, slots=True)
class Candidate:
    programme: Programme
    interest: Interest
    #: The game, or in a race its leader's.
    game: str | None = None
    score: int = 0
    #: A race without a recent move, or a game that is stuck, does not come on. But it stays on.
    stalled: bool = False

    def merit(self) -> tuple[object, ...]:
        return self.interest, self.programme.type == "race", self.score, self.programme.id


class Director:
    """Stays with what is on until it ends, or until something clearly better turns up."""

    def __init__(self) -> None:
        self.on_air: Candidate | None = None
        self._stays_until: datetime | None = None

    def direct(self, lobby: Lobby, now: datetime) -> None:
        candidates = list(_candidates(lobby))
        best = max((c for c in candidates if not c.stalled), key=Candidate.merit, default=None)
        self.on_air = self._carried_on(candidates)
        if best and (not self.on_air or self._gives_way(self.on_air, best, now)):
            self.on_air, self._stays_until = best, now + SHORTEST

    def _carried_on(self, candidates: list[Candidate]) -> Candidate | None:
        """It keeps its highest interest so far, or TV would hop from one crisis to the next."""
        for fresh in candidates:
            if self.on_air and fresh.programme == self.on_air.programme:
                # A race in which a person has played stays, though only bots are left in it.
                if fresh.interest is Interest.SIDESHOW and fresh.programme.type == "game":
                    return fresh
                return replace(fresh, interest=max(fresh.interest, self.on_air.interest))
        return None

    def _gives_way(self, on_air: Candidate, best: Candidate, now: datetime) -> bool:
        is_new = self._stays_until is not None and now < self._stays_until
        may_cut = on_air.interest is Interest.SIDESHOW or not is_new
        return may_cut and best.interest >= on_air.interest + _CLEARLY


def _candidates(lobby: Lobby) -> Iterator[Candidate]:
    if lobby.at_open_table:
        yield Candidate(Programme(type="table", id=None), Interest.PARTY)
    racers = defaultdict(list)
    for live in lobby.games:
        if live.game.race_id in lobby.races:
            racers[live.game.race_id].append(live)
        elif not (live.idle or is_guarded(live.game)):
            programme = Programme(type="game", id=live.game.id)
            is_stuck = not live.view.legal_moves
            yield Candidate(programme, _interest_of(live), live.game.id, live.score, is_stuck)
    for race_id in lobby.races:
        yield _race(race_id, racers[race_id])


def _interest_of(live: LiveGame) -> Interest:
    if live.game.bot or live.has_result:
        return Interest.SIDESHOW
    if live.score < HALFWAY:
        return Interest.GAME
    is_crisis = live.score >= _ENDGAME or live.view.is_blocked or danger(live.view)
    return Interest.GRIPPING if is_crisis else Interest.PROMISING


def _race(race_id: str, racers: list[LiveGame]) -> Candidate:
    """`racers` lacks the advisor, and those whose board is seen to have ended."""
    programme = Programme(type="race", id=race_id)
    playing = [live for live in racers if not live.has_result]
    if not playing:
        return Candidate(programme, Interest.PROMISING, stalled=True)
    leader, *chasers = sorted(playing, key=lambda live: (-live.score, live.game.id))
    if all(live.game.bot for live in playing):
        interest = Interest.SIDESHOW
    elif chasers and leader.score - chasers[0].score <= _CLOSE:
        interest = Interest.GRIPPING
    else:
        interest = Interest.PROMISING
    stalled = all(live.idle for live in playing)
    return Candidate(programme, interest, leader.game.id, leader.score, stalled)
