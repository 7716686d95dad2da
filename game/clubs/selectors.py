"""Reading a club: its invitation, its members and its races."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from game.clubs.schemas import ClubState
from game.core.membership import find_club, is_member
from game.core.viewers import Viewer
from game.models import Club, Member, Race, Racer, RaceStatus
from game.models.ids import is_id
from game.refusals import Code, Refusal


def invited_to(club_id: str, invite: str, viewer: Viewer) -> Club:
    """The club, if the invitation is valid. For a member, an outdated one works too."""
    club, invite = find_club(club_id), invite.strip()
    is_valid = is_id(invite) and constant_time_compare(invite, club.invite)
    if not (is_valid or is_member(club.id, viewer)):
        raise Refusal(Code.FORBIDDEN, _("This invitation is no longer valid. Ask for a new link."))
    return club


def members_of(club: Club) -> QuerySet[Member]:
    """In the order in which they joined."""
    return club.members.select_related("player").only("club", "owns", "joined_at", "player__name")


def race_with_a_seat(club: Club, viewer: Viewer) -> Race | None:
    """The waiting race that the viewer is in, or else the oldest that they can join."""
    own = Exists(Racer.objects.filter(race=OuterRef("pk"), player=viewer.player_id))
    waiting = club.races.filter(status=RaceStatus.WAITING).alias(size=Count("racers"), own=own)
    seated = waiting.filter(Q(own=True) | Q(size__lt=Race.MOST_RACERS))
    return seated.order_by("-own", "created_at").first()


def race_under_way(club: Club) -> Race | None:
    return club.races.filter(status__in=[RaceStatus.COUNTDOWN, RaceStatus.RUNNING]).first()


def club_state(club: Club) -> ClubState:
    members = members_of(club)
    owner = next((member.player.name for member in members if member.owns), "")
    return ClubState.of(club, owner=owner, members=[member.player.name for member in members])
