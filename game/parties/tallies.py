"""What a party has counted for each seat, as of the start of the present turn."""

from collections.abc import Collection
from dataclasses import dataclass, field

from game.engine import Position
from game.models import Party, notation


@dataclass
class Tally:
    #: For each deal up to its latest: the score and the lives left, or None if it did not play.
    deals: list[list[int] | None] = field(default_factory=list)
    missed: int = 0
    #: How many turns it has missed since its player last moved.
    missed_running: int = 0
    thinking_ms: int = 0

    # The rest is about its latest deal.
    board: str = ""
    is_over: bool = False
    just_lost_life: bool = False
    missed_turns: list[int] = field(default_factory=list)

    @property
    def score(self) -> int:
        return sum(deal[0] for deal in self.deals if deal)

    @property
    def lives(self) -> int:
        return sum(deal[1] for deal in self.deals if deal)

    @property
    def order(self) -> tuple[int, ...]:
        """It is lower for the better place."""
        return -self.score, -self.lives, self.missed, self.thinking_ms

    def begin(self, deal: int, start: Position) -> None:
        self.deals += [None] * (deal - len(self.deals))
        self.missed_turns = []
        self.note(start)

    def note(self, position: Position) -> None:
        before, lives = self.deals[-1], position.lives or 0
        self.just_lost_life = before is not None and lives < before[1]
        self.deals[-1] = [position.score, lives]
        self.board, self.is_over = notation.write_cards(position.board), position.is_over


def read_tallies(party: Party) -> dict[int, Tally]:
    """By the seats' ids. A seat gets its tally with its first deal."""
    return {int(seat): Tally(**fields) for seat, fields in party.tallies.items()}


def write_tallies(party: Party, tallies: dict[int, Tally]) -> None:
    party.tallies = {str(seat): vars(tally) for seat, tally in tallies.items()}


def ranks(tallies: dict[int, Tally], seats: Collection[int]) -> dict[int, int]:
    """The places of those `seats` that have played. Equal ones share a place."""
    orders = {seat: tallies[seat].order for seat in seats if seat in tallies}
    places: dict[tuple[int, ...], int] = {}
    for place, order in enumerate(sorted(orders.values()), 1):
        places.setdefault(order, place)
    return {seat: places[order] for seat, order in orders.items()}
