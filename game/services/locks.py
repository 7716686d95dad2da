"""Locks. Each lasts until the transaction ends.

They are taken in one order: a race, then players or a guest, then games, each kind by ascending id.
"""

from collections.abc import Iterable

from django.db import connection
from django.db.models import Q

from game.models import Game, Player, Race, prepared
from game.models.ids import is_id
from game.refusals import no_such_game, no_such_race
from game.selectors.viewers import Viewer


def lock_race(race_id: str) -> Race:
    if is_id(race_id):
        for race in Race.objects.select_for_update(no_key=True).filter(pk=race_id):
            return race
    raise no_such_race()


def lock_players(player_ids: Iterable[int | None]) -> dict[int, Player]:
    """None stands for someone without an account, who has no row to lock."""
    players = Player.objects.select_for_update(no_key=True).filter(pk__in=list(player_ids))
    return {player.pk: player for player in players.order_by("pk")}


def lock_owner(viewer: Viewer) -> None:
    """Locks the account, or else the guest's key. SQLite has only one writer anyway."""
    if viewer.player_id is not None:
        lock_players([viewer.player_id])
    elif connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [viewer.guest])


def lock_game(game_id: str) -> Game:
    if game := prepared.find_game(game_id, lock=True):
        return game
    raise no_such_game()


def lock_games(which: Q) -> list[Game]:
    games = Game.objects.select_related("player").select_for_update(of=["self"], no_key=True)
    return list(games.filter(which).order_by("pk"))
