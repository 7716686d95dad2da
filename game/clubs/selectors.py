"""Finding clubs. Whatever is read of one goes through `get_club`, which admits members only."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from game.clubs.schemas import ClubState
from game.core.viewers import Viewer
from game.models import Club, Member, Race, Racer, RaceStatus
from game.models.ids import is_id
from game.refusals import Code, Refusal, members_only, no_such_club


def get_club(club_id: str, viewer: Viewer) -> Club:
    club = _club(club_id)
    if not is_member(club.id, viewer):
        raise members_only()
    return club


def invited_to(club_id: str, invite: str, viewer: Viewer) -> Club:
    """For a member, any old link will do."""
    club, invite = _club(club_id), invite.strip()
    fits = is_id(invite) and constant_time_compare(invite, club.invite)
    if not (fits or is_member(club.id, viewer)):
        raise Refusal(Code.FORBIDDEN, _("This invitation is no longer valid. Ask for a new link."))
    return club


def is_member(club_id: str, viewer: Viewer) -> bool:
    members = Member.objects.filter(club=club_id)
    return viewer.player_id is not None and members.filter(player=viewer.player_id).exists()


def clubs_of(viewer: Viewer) -> QuerySet[Club]:
    if viewer.player_id is None:
        return Club.objects.none()
    own = Member.objects.filter(player=viewer.player_id).values("club")
    return Club.objects.filter(pk__in=own).annotate(size=Count("members")).order_by("name")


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


def may_join(race: Race, viewer: Viewer) -> bool:
    """A club's race is for its members. Anyone with its link can watch."""
    return race.club_id is None or is_member(race.club_id, viewer)


def club_state(club: Club) -> ClubState:
    members = members_of(club)
    owner = next((member.player.name for member in members if member.owns), "")
    return ClubState.of(club, owner=owner, members=[member.player.name for member in members])


def in_club(club_id: str | None, viewer: Viewer) -> Q:
    """Narrows rows with a `player` to a club of the viewer's, if one is named."""
    return Q(player__in=get_club(club_id, viewer).members.values("player")) if club_id else Q()


def _club(club_id: str) -> Club:
    if is_id(club_id):
        for club in Club.objects.filter(pk=club_id):
            return club
    raise no_such_club()
