"""A party's standings as a spreadsheet. Like the party, it is open to whoever has its id."""

from itertools import zip_longest

from django.http import HttpRequest, HttpResponse

from game.core.viewers import session_viewer
from game.models import Seat
from game.models.races import STRENGTH_NAMES
from game.parties.selectors import get_party
from game.parties.tallies import Tally, ranks, read_tallies
from game.runtime import limits
from game.web.pages import personal_page
from game.web.spreadsheets import CONTENT_TYPE, HEADINGS, Sheet, name_cell
from game.web.viewers import limit_key

_TOTALS = ("rank", "player", "score", "lives", "missed", "thinking_seconds", "bot")


@personal_page
def results(request: HttpRequest, party_id: str) -> HttpResponse:
    limits.spend(limits.ACTIONS, limit_key(request, session_viewer(request)))
    party, sheet = get_party(party_id), Sheet(request)
    seats, tallies = party.seats.exclude(gone=Seat.Gone.REMOVED).in_bulk(), read_tallies(party)
    places = ranks(tallies, seats)
    columns = [str(HEADINGS[name]) for name in _TOTALS]
    for number in range(1, party.deals + 1):
        columns += [f"{HEADINGS[name]}_{number}" for name in ("score", "lives")]
    rows = (
        [places[seat], *_cells(seats[seat], tallies[seat], deals=party.deals)]
        for seat in sorted(places, key=lambda seat: (places[seat], seat))
    )
    return HttpResponse(
        sheet.head(columns) + sheet.lines(rows),
        content_type=CONTENT_TYPE,
        headers={"Content-Disposition": f'attachment; filename="party-{party.id}.csv"'},
    )


def _cells(seat: Seat, tally: Tally, *, deals: int) -> list[object]:
    """A deal that the seat has not played has empty cells."""
    name = STRENGTH_NAMES[seat.advisor] if seat.advisor else seat.name and name_cell(seat.name)
    seconds = tally.thinking_ms / 1000
    cells: list[object] = [name, tally.score, tally.lives, tally.missed, seconds, seat.bot]
    for _number, deal in zip_longest(range(deals), tally.deals):
        cells += deal or [None, None]
    return cells
