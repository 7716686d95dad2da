"""Who is in which club. A leaderboard, a race or a tournament can be for one club's members."""

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from game.core.viewers import Viewer
from game.models import Club, Member
from game.models.ids import get_by_id
from game.refusals import Code, Refusal


def get_club(club_id: str, viewer: Viewer) -> Club:
    club = find_club(club_id)
    if not is_member(club.id, viewer):
        raise members_only()
    return club


def is_member(club_id: str, viewer: Viewer) -> bool:
    members = Member.objects.filter(club=club_id)
    return viewer.player_id is not None and members.filter(player=viewer.player_id).exists()


def clubs_of(viewer: Viewer) -> QuerySet[Club]:
    if viewer.player_id is None:
        return Club.objects.none()
    own = Member.objects.filter(player=viewer.player_id).values("club")
    return Club.objects.filter(pk__in=own).annotate(size=Count("members")).order_by("name")


def in_club(club_id: str | None, viewer: Viewer) -> Q:
    """Narrows rows with a `player` to a club of the viewer's, if one is named."""
    return Q(player__in=get_club(club_id, viewer).members.values("player")) if club_id else Q()


def find_club(club_id: str) -> Club:
    """Checks no membership. To show anything of a club, use `get_club`."""
    return get_by_id(Club.objects.all(), club_id, no_such_club)


def no_such_club() -> Refusal:
    return Refusal(Code.NOT_FOUND, _("There is no such club."))


def members_only() -> Refusal:
    return Refusal(Code.FORBIDDEN, _("This is for a club’s members. Ask one for its link."))
