"""Making, joining, leaving and running a club. Each of these can be asked twice."""

from contextlib import suppress

from django.utils.translation import gettext as _

from game.models import Club, Member, Notice, Race, RaceStatus
from game.models.ids import new_id
from game.refusals import Code, Refusal
from game.selectors.clubs import clubs_of, get_club, invited_to, is_member
from game.selectors.players import get_player
from game.selectors.tournaments import HAS_ENTRANTS
from game.selectors.viewers import Viewer
from game.services import past
from game.services.locks import lock_account, lock_club, locking
from game.services.notices import tell_club
from game.services.races.entering import make_race
from game.services.titles import checked_title


@locking()
def make_club(*, viewer: Viewer, name: str, club_id: str | None = None) -> Club:
    """A form that is sent twice names the same `club_id`."""
    lock_account(player_id := viewer.account())
    if club_id and Club.objects.filter(pk=club_id).exists():
        return get_club(club_id, viewer)
    name = checked_title(name, beside=clubs_of(viewer).values_list("name", flat=True))
    _check_room_for(player_id)
    club = Club.objects.create(id=club_id or new_id(), name=name)
    Member.objects.create(club=club, player_id=player_id, owns=True)
    return club


@locking()
def join_club(*, viewer: Viewer, club_id: str, invite: str) -> Club:
    club, player_id = lock_club(club_id), viewer.account()
    if is_member(club.id, viewer):
        return club
    invited_to(club.id, invite, viewer)
    if club.members.count() >= Club.MOST_MEMBERS:
        raise Refusal(Code.ILLEGAL, _("This club is full: it can have 500 members."))
    lock_account(player_id)
    _check_room_for(player_id)
    Member.objects.create(club=club, player_id=player_id)
    return club


@locking()
def leave_club(*, viewer: Viewer, club_id: str) -> None:
    _part(lock_club(club_id), viewer.account())


def leave_all(*, viewer: Viewer) -> None:
    """For an account that is about to go. Call it before locking the player."""
    for club in clubs_of(viewer):
        with suppress(Refusal):  # It was deleted meanwhile.
            leave_club(viewer=viewer, club_id=club.id)


@locking()
def open_club_race(*, viewer: Viewer, club_id: str) -> Race:
    """The club's waiting race, or else a new one by link only, of which the members are told."""
    club = get_club(lock_club(club_id).id, viewer)
    if waiting := club.races.filter(status=RaceStatus.WAITING).first():
        return waiting
    race = make_race(viewer=viewer, listed=False)[0]
    if Race.objects.filter(pk=race.pk).exclude(club=club).update(club=club):
        tell_club(club, Notice.Kind.RACE, but=viewer.player_id, race=race)
    return race


@locking()
def rename_club(*, viewer: Viewer, club_id: str, name: str) -> None:
    club = _owned(club_id, viewer)
    others = clubs_of(viewer).exclude(pk=club.pk).values_list("name", flat=True)
    club.name = checked_title(name, beside=others)
    club.save()


@locking()
def renew_invite(*, viewer: Viewer, club_id: str) -> None:
    club = _owned(club_id, viewer)
    club.invite = new_id()
    club.save()


@locking()
def remove_member(*, viewer: Viewer, club_id: str, name: str) -> None:
    """The link is renewed too, or they could come straight back."""
    club, player = _owned(club_id, viewer), get_player(name)
    if club.members.filter(player=player, owns=False).exists():
        _part(club, player.pk)
    renew_invite(viewer=viewer, club_id=club_id)


@locking()
def hand_over(*, viewer: Viewer, club_id: str, name: str) -> None:
    heir = get_club(lock_club(club_id).id, viewer).members.filter(player=get_player(name))
    if heir.filter(owns=True).exists():
        return
    _owned(club_id, viewer).members.update(owns=False)
    if not heir.update(owns=True):
        raise Refusal(Code.ILLEGAL, _("That player is no member of this club."))


@locking()
def delete_club(*, viewer: Viewer, club_id: str) -> None:
    _delete(_owned(club_id, viewer))


def _owned(club_id: str, viewer: Viewer) -> Club:
    club = get_club(lock_club(club_id).id, viewer)
    if not club.members.filter(player=viewer.account(), owns=True).exists():
        raise Refusal(Code.FORBIDDEN, _("Only the club’s owner can do that."))
    return club


def _check_room_for(player_id: int) -> None:
    if Member.objects.filter(player=player_id).count() >= Club.MOST_PER_ACCOUNT:
        raise Refusal(Code.ILLEGAL, _("You can be in 50 clubs at most. Leave one first."))


def _part(club: Club, player_id: int) -> None:
    """Whoever has been in it longest takes over from an owner."""
    past.keep_weeks(membership := club.members.filter(player=player_id))
    membership.delete()
    club.notices.filter(player=player_id).delete()
    if (eldest := club.members.first()) is None:
        _delete(club)
    elif not club.members.filter(owns=True).exists():
        club.members.filter(pk=eldest.pk).update(owns=True)


def _delete(club: Club) -> None:
    club.tournaments.exclude(HAS_ENTRANTS).delete()
    club.delete()
