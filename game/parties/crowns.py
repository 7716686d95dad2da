"""Marking the games that won a party, so that its winners keep their trophy after it is deleted."""

from game.models import Party, Seat
from game.parties.tallies import ranks, read_tallies


def winning_games(party: Party) -> set[str]:
    """The last deal's games of those who came first, ahead of someone."""
    if party.finished_at is None:
        return set()
    games = dict(party.seats.exclude(gone=Seat.Gone.REMOVED).values_list("pk", "game"))
    places = ranks(read_tallies(party), games)
    first = [games[seat] for seat, place in places.items() if place == 1]
    return set(filter(None, first)) if len(first) < len(places) else set()


def crown(party: Party) -> None:
    """Call it with the party locked, whenever its final places have changed."""
    party.games.filter(won_party=True).update(won_party=False)
    party.games.filter(pk__in=winning_games(party)).update(won_party=True)
