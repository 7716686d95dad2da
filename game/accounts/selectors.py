"""Finding players, those whom they follow, and their notices."""

import unicodedata

import regex
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.core.viewers import Viewer
from game.models import (
    Follow,
    Member,
    Notice,
    Player,
)
from game.models.names import fold_name
from game.refusals import Code, Refusal
from game.web.queries import one_page

_MOST_LISTED = 50
FOLLOWED_PAGE = 50
MOST_FOUND = 30
#: PostgreSQL raises an error on NUL, and a lone surrogate cannot be encoded.
_UNSTORABLE = regex.compile(r"[\0\p{Cs}]")
_UNSEARCHED = regex.compile(r"[\p{Mn}\p{Default_Ignorable_Code_Point}]")
#: Letters that one keyboard has where another has the second: Turkish, Persian and Urdu.
_BY_KEYBOARD = str.maketrans("\u0131\u06cc\u0649\u06a9", "i\u064a\u064a\u0643")


def unseen_notice_count(viewer: Viewer) -> int:
    return _due(viewer.player_id).filter(seen__in=[False]).count() if viewer.player_id else 0


def latest_notices(player_id: int) -> list[Notice]:
    notices = _due(player_id).select_related("club", "tournament", "game")
    return list(notices.order_by("-at")[:_MOST_LISTED])


def _due(player_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(player=player_id, at__lte=timezone.now())


def get_player(name: str) -> Player:
    if not _UNSTORABLE.search(name):
        for player in Player.objects.filter(username=fold_name(name)):
            return player
    raise Refusal(Code.NOT_FOUND, _("No player has that name."))


def find_players(typed: str) -> list[Player]:
    """Names that start with `typed`, then those that have it further in. Accents do not matter."""
    part = _searchable(typed).strip().removeprefix("@")
    if not part or _UNSTORABLE.search(part):
        return []
    names = Player.objects.filter(is_active=True).values_list("username", flat=True)
    starts = Q(username__startswith=part)
    as_typed = names.filter(username__contains=part).alias(starts=starts)
    # Neither database can leave accents out, so the names that may have some are compared here.
    others = [
        name for name in names.exclude(username__regex="^[ -~]*$") if part in _searchable(name)
    ]
    found = {*as_typed.order_by("-starts", "username")[:MOST_FOUND], *others}
    first = sorted(
        found,
        key=lambda name: (name != fold_name(typed), not _searchable(name).startswith(part), name),
    )[:MOST_FOUND]
    return sorted(
        Player.objects.filter(username__in=first), key=lambda it: first.index(it.username)
    )


def _searchable(name: str) -> str:
    plain = _UNSEARCHED.sub("", unicodedata.normalize("NFD", fold_name(name)))
    return unicodedata.normalize("NFC", plain).translate(_BY_KEYBOARD)


def followed(viewer: Viewer, *, page: int) -> tuple[list[Player], bool]:
    """One page of those whom the viewer follows, and whether there is a further one."""
    return one_page(followed_by(viewer), page, FOLLOWED_PAGE)


def followed_by(viewer: Viewer) -> QuerySet[Player]:
    if viewer.player_id is None:
        return Player.objects.none()
    return Player.objects.filter(followers__follower=viewer.player_id).order_by("username")


def followed_or_clubmates(player_id: int) -> Q:
    """Narrows rows with a `player` to those whom an account follows, or shares a club with."""
    followed = Follow.objects.filter(follower=player_id).values("player")
    clubs = Member.objects.filter(player=player_id).values("club")
    fellows = Member.objects.filter(club__in=clubs).values("player")
    return (Q(player__in=followed) | Q(player__in=fellows)) & ~Q(player=player_id)


def get_account(name: str) -> Player:
    """Whoever logs in by this name, which may be one from before a renaming."""
    try:
        return Player.objects.get_by_natural_key(name)
    except Player.DoesNotExist:
        raise Refusal(Code.NOT_FOUND, _("No player has that name.")) from None
