"""Playing deals that a test does not know, and reading the lobby's rows."""

from game.engine import Place
from game.models import Party
from game.parties.deleting import delete_party

_FIELDS = ("id", "player", "kind", "bot", "score", "board", "watchers")


def move(visitor, state):
    """Places a card. In every deal, each of the first three cards has a cell."""
    return visitor.play(state, [Place(*state["legal"][0])])


def resign(visitor, state):
    action = {"type": "resign", "version": state["version"]}
    return visitor.post(f"games/{state['id']}/actions", action).raise_for_status().json()


def clear_open_table():
    """Other tests may have left people at it."""
    for party_id in Party.objects.filter(open_table=True).values_list("id", flat=True):
        delete_party(party_id=party_id)


def games_where(lobby, condition):
    """Reads up to the next list whose games, by id, meet `condition`."""
    while True:
        rows = lobby.next("games")["games"]
        games = {row[0]: dict(zip(_FIELDS, row, strict=True)) for row in rows}
        if condition(games):
            return games
