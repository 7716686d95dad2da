"""Finding players, the players whom they follow, and their notices."""

import unicodedata

import regex
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.core.viewers import Viewer
from game.models import Follow, Member, Notice, Player
from game.models.names import fold_name
from game.refusals import Code, Refusal

_MOST_NOTICES = 50
MOST_FOUND = 30
#: PostgreSQL raises an error on NUL, and a lone surrogate cannot be encoded.
_UNSTORABLE = regex.compile(r"[\0\p{Cs}]")
_IS_ASCII = Q(username__regex="^[ -~]*$")
_IGNORED_IN_SEARCH = regex.compile(r"[\p{Mn}\p{Default_Ignorable_Code_Point}]")
#: Turkish, Persian and Urdu keyboards type these letters in place of the ones that they map to.
_BY_KEYBOARD = str.maketrans("\u0131\u06cc\u0649\u06a9", "i\u064a\u064a\u0643")


def unseen_notice_count(viewer: Viewer) -> int:
    return (
        _due_notices(viewer.player_id).filter(seen__in=[False]).count() if viewer.player_id else 0
    )


def latest_notices(player_id: int) -> list[Notice]:
    notices = _due_notices(player_id).select_related("club", "tournament", "game")
    return list(notices.order_by("-at")[:_MOST_NOTICES])


def get_player(name: str) -> Player:
    if not _UNSTORABLE.search(name):
        for player in Player.objects.filter(username=fold_name(name)):
            return player
    raise Refusal(Code.NOT_FOUND, _("No player has that name."))


def get_account(name: str) -> Player:
    """The player who logs in by this name. Unlike `get_player`, it also accepts a former name."""
    try:
        return Player.objects.get_by_natural_key(name)
    except Player.DoesNotExist:
        raise Refusal(Code.NOT_FOUND, _("No player has that name.")) from None


def find_players(typed: str) -> list[Player]:
    """Players whose name contains `typed`, ignoring accents. Matches at the start come first."""
    part = _searchable(typed).strip().removeprefix("@")
    if not part or _UNSTORABLE.search(part):
        return []
    names = Player.objects.filter(is_active=True).values_list("username", flat=True)
    starts = Q(username__startswith=part)
    as_typed = names.filter(username__contains=part).alias(starts=starts)
    # Neither database can ignore accents, so names that are not plain ASCII are compared here.
    found = {name for name in names.exclude(_IS_ASCII) if part in _searchable(name)}
    found.update(as_typed.order_by("-starts", "username")[:MOST_FOUND])
    first = sorted(
        found,
        key=lambda name: (name != fold_name(typed), not _searchable(name).startswith(part), name),
    )[:MOST_FOUND]
    players = Player.objects.filter(username__in=first)
    return sorted(players, key=lambda player: first.index(player.username))


def followed_by(viewer: Viewer) -> QuerySet[Player]:
    if viewer.player_id is None:
        return Player.objects.none()
    return Player.objects.filter(followers__follower=viewer.player_id).order_by("username")


def followed_or_clubmates(player_id: int) -> Q:
    """Narrows rows with a `player` to those whom an account follows, or shares a club with."""
    followed = Follow.objects.filter(follower=player_id).values("player")
    clubs = Member.objects.filter(player=player_id).values("club")
    clubmates = Member.objects.filter(club__in=clubs).values("player")
    return (Q(player__in=followed) | Q(player__in=clubmates)) & ~Q(player=player_id)


def _due_notices(player_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(player=player_id, at__lte=timezone.now())


def _searchable(name: str) -> str:
    plain = _IGNORED_IN_SEARCH.sub("", unicodedata.normalize("NFD", fold_name(name)))
    return unicodedata.normalize("NFC", plain).translate(_BY_KEYBOARD)
