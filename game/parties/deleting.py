"""Deleting a party before its time."""

from django.db.models import Q
from django.utils import timezone

from game.core.locks import lock, lock_games, locking
from game.models import Party
from game.models.revisions import revise
from game.play.actions import resign_for_player


@locking()
def delete_party(*, party_id: str) -> None:
    """A deal that is under way ends for all, as accounts keep their games."""
    for party in lock(Party, Q(pk=party_id)):
        for game in lock_games(Q(party=party, outcome="")):
            game.party = None  # Its resignation ends no turn.
            resign_for_player(game=game, now=timezone.now())
        revise(party.games.filter(shown=False), shown=True, waiting=False)
        party.delete()
