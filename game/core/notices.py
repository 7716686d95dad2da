"""Giving players the notices that the menu counts."""

from collections.abc import Iterable
from typing import Any

from game.models import Club, Notice


def notify(player_ids: Iterable[int], kind: Notice.Kind, **subject: Any) -> None:
    Notice.objects.bulk_create(Notice(player_id=pk, kind=kind, **subject) for pk in player_ids)


def notify_club(club: Club, kind: Notice.Kind, *, but: int | None, **subject: Any) -> None:
    members = club.members.values_list("player", flat=True)
    notify((pk for pk in members if pk != but), kind, club=club, **subject)
