"""Builds a party's states. They take no board from a game, so they hold no move of this turn."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from game.core.viewers import Viewer
from game.models import Party, Seat, Stage
from game.models.games import TOP_SCORE
from game.models.parties import TURNS
from game.parties.schemas import PartyState, Row, SeatStatus, Shared
from game.parties.selectors import get_party
from game.parties.tallies import Tally, ranks, read_tallies

#: How long the open table shows its podium.
PODIUM = timedelta(seconds=10)
_MILLISECOND = timedelta(milliseconds=1)


class Snapshot:
    """A party at one moment, from which each viewer's state is taken."""

    def __init__(self, party: Party) -> None:
        while True:
            seats = list(party.seats.annotate(moved=F("game__waiting"), at=F("party__revision")))
            if not seats or seats[0].at == party.revision:
                break
            party = get_party(party.id)
        self._party = party
        self._seats = {seat.key: seat for seat in seats if seat.key}
        shown = [seat for seat in seats if seat.gone != Seat.Gone.REMOVED]
        tallies = read_tallies(party)
        places = ranks(tallies, [seat.id for seat in shown])
        self._rows = {
            seat.id: _row(party, seat, tallies.get(seat.id), places.get(seat.id), seat.moved)
            for seat in shown
        }
        self._put_together(moves=sum(bool(seat.moved) for seat in seats))

    def refreshed(self) -> "Snapshot":
        """Within a turn, it reads only who has moved. It may change and return this snapshot."""
        party = self._party
        moved = list(party.seats.filter(game__waiting=True).values_list("id", "party__revision"))
        if not moved or moved[0][1] != party.revision:
            return Snapshot(get_party(party.id))
        for seat, _revision in moved:
            if (row := self._rows.get(seat)) and not row.moved:
                self._rows[seat] = row.model_copy(update={"moved": True})
        self._put_together(moves=len(moved))
        return self

    def _put_together(self, *, moves: int) -> None:
        #: It changes whenever the states do.
        self.fingerprint = self._party.revision, moves
        self.rows = sorted(self._rows.values(), key=lambda row: (not row.rank, row.rank, row.seat))
        self.shared = _shared(self._party, self.rows)

    def own_part(self, viewer: Viewer) -> dict[str, Any]:
        """The fields of a `PartyState` that differ by viewer."""
        seat = self._seats.get(viewer.key)
        row = self._rows.get(seat.id) if seat else None
        return {
            "me": row,
            "game": seat.game_id if seat and row else None,
            "hosts": bool(viewer.key) and viewer.key == self._party.host_key,
            "removed": seat is not None and row is None,
        }


def party_state(party: Party, viewer: Viewer, rows: int | None = None) -> PartyState:
    snapshot = Snapshot(party)
    own = snapshot.own_part(viewer)
    return PartyState(**dict(snapshot.shared), rows=snapshot.rows[:rows], **own)


def _row(
    party: Party, seat: Seat, tally: Tally | None, rank: int | None, moved: bool | None
) -> Row:
    tally = tally or Tally()
    this_deal = tally.deals[-1] if seat.game_id and tally.deals else None
    status = _status(seat, tally, this_deal)
    # The advisor's moves are stored when the turn ends, but nobody waits for them.
    is_quick = seat.advisor is not None and status == "playing"
    return Row(
        seat=seat.id,
        rank=rank,
        name=seat.name,
        bot=seat.bot,
        advisor=seat.advisor,
        status=status,
        score=tally.score,
        lives=tally.lives,
        missed=tally.missed,
        thinking_ms=tally.thinking_ms,
        moved=bool(moved) or is_quick,
        deal_lives=this_deal[1] if this_deal else None,
        board=tally.board.replace(" ", "") if this_deal else None,
        just_lost_life=bool(this_deal) and tally.just_lost_life,
        just_missed=bool(this_deal) and party.turn - (party.stage in TURNS) in tally.missed_turns,
    )


def _status(seat: Seat, tally: Tally, this_deal: list[int] | None) -> SeatStatus:
    if seat.gone:
        return "left"
    if not this_deal:
        return "watching"
    if tally.is_over:
        return "won" if this_deal[0] == TOP_SCORE else "out"
    return "playing" if seat.awaited or seat.advisor else "away"


def _shared(party: Party, rows: list[Row]) -> Shared:
    is_running = party.stage not in (Stage.WAITING, Stage.FINISHED)
    playing = [row for row in rows if row.status in ("playing", "away") and not row.advisor]
    awaited = [row for row in playing if row.status == "playing" or row.moved]
    began, due = _clock(party)
    return Shared.of(
        party,
        status="running" if is_running else party.stage,
        phase=party.stage if is_running else None,
        deal=len(party.seeds),
        ends_in_ms=due and max(0, (due - timezone.now()) // _MILLISECOND),
        length_ms=(due - began) // _MILLISECOND if due and began else None,
        people=sum(not row.bot and row.status != "left" for row in rows),
        playing=len(awaited),
        moved=sum(row.moved for row in awaited),
        next=party.next_id,
    )


def _clock(party: Party) -> tuple[datetime | None, datetime | None]:
    if party.open_table and party.finished_at:
        return party.finished_at, party.finished_at + PODIUM
    return (None, None) if party.paused else (party.began_at, party.due_at)
