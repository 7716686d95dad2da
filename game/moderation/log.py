"""Removing a deleted account from the admins' log, whose entries are kept."""

from datetime import UTC, datetime

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db.models import QuerySet

from game.models import Player
from game.models.names import skeleton

#: Django's log needs an author, so one locked account with this `username` stands for all deleted
#: admins. Names are looked up in lower case, so no page, login or command finds it.
DELETED_ADMIN = "Deleted account"
RENAMED = "Renamed"
_NO_NAME = "deleted account"


def remove_name_from_log(*, player: Player) -> None:
    """Call it in the transaction that deletes the account."""
    about = log_entries_about(player)
    about.filter(change_message__startswith=RENAMED).update(change_message=RENAMED)
    # The id is removed too, as a restored database may give it to a new account.
    about.update(object_repr=_NO_NAME, object_id=None)
    if (written := LogEntry.objects.filter(user=player)).exists():
        written.update(user=_deleted_admin())


def log_entries_about(player: Player) -> QuerySet[LogEntry]:
    """What admins have done to an account."""
    return LogEntry.objects.filter(content_type__model="player", object_id=str(player.pk))


def _deleted_admin() -> Player:
    stand_in = Player(
        username=DELETED_ADMIN,
        name=_NO_NAME,
        skeleton=skeleton(_NO_NAME),
        password=make_password(None),
        is_active=False,
        # An early date keeps it out of the admin's count of new accounts.
        date_joined=datetime(2000, 1, 1, tzinfo=UTC),
    )
    # `save` would put its `username` in lower case.
    Player.objects.bulk_create([stand_in], ignore_conflicts=True)
    return Player.objects.get(username=DELETED_ADMIN)
