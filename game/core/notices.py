"""Giving notices, and marking them as seen."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q

from game.models import Club, Game, Notice


def tell(player_ids: Iterable[int], kind: Notice.Kind, **subject: Any) -> None:
    Notice.objects.bulk_create(Notice(player_id=pk, kind=kind, **subject) for pk in player_ids)


def tell_club(club: Club, kind: Notice.Kind, *, but: int | None, **subject: Any) -> None:
    members = club.members.values_list("player", flat=True)
    tell((pk for pk in members if pk != but), kind, club=club, **subject)


def tell_of_answer(game: Game, challenges: Q) -> None:
    """However many answer a challenge, its player has one notice of it."""
    if not game.played:
        return
    with_account = Game.objects.filter(challenges, player__isnull=False)
    for challenge_id, player_id in with_account.values_list("id", "player"):
        Notice.objects.filter(game=challenge_id).delete()
        tell([player_id], Notice.Kind.ANSWER, game_id=challenge_id)
