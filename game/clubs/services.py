"""Making, joining, leaving and running a club. Repeating a request does no harm."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.accounts.selectors import get_player
from game.clubs.league import keep_weeks
from game.clubs.selectors import invited_to, race_with_a_seat
from game.core.locks import lock, lock_account, lock_club, lock_games, locking
from game.core.membership import clubs_of, get_club, is_member
from game.core.viewers import Viewer
from game.engine import Rules
from game.models import Club, Game, Member, Notice, Race, RaceStatus, Tournament
from game.models.ids import new_id
from game.models.names import checked_title
from game.models.notices import notify, notify_club
from game.models.revisions import revise
from game.play.actions import resign_for_player
from game.races.entering import check_not_racing, open_race, withdraw
from game.refusals import Code, Refusal
from game.tournaments.selectors import HAS_ENTRANTS


@locking()
def make_club(*, viewer: Viewer, name: str, club_id: str | None = None) -> Club:
    """A form that is sent twice carries the same `club_id`, and makes only one club."""
    lock_account(player_id := viewer.account())
    if club_id and Club.objects.filter(pk=club_id).exists():
        return get_club(club_id, viewer)
    name = checked_title(name, beside=clubs_of(viewer).values_list("name", flat=True))
    _check_club_limit(player_id)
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
    _check_club_limit(player_id)
    Member.objects.create(club=club, player_id=player_id)
    _notify_newcomer(club, player_id)
    return club


@locking()
def leave_club(*, viewer: Viewer, club_id: str) -> None:
    _end_membership(lock_club(club_id), viewer.account())


def hand_over_all(*, player_id: int) -> None:
    """Gives each club of a locked-out account a new owner."""
    owned = Member.objects.filter(player=player_id, owns=True)
    for club_id in owned.values_list("club", flat=True):
        with locking():
            for club in lock(Club, Q(pk=club_id)):
                if (heir := _heir(club, player_id)) and owned.filter(club=club).exists():
                    _make_owner(club, heir)


@locking()
def open_club_race(*, viewer: Viewer, club_id: str) -> Race:
    """Returns a waiting race of the club with a free seat, or opens one and tells the members."""
    club = get_club(lock_club(club_id).id, viewer)
    if waiting := race_with_a_seat(club, viewer):
        return waiting
    lock_account(player_id := viewer.account())
    check_not_racing(viewer)
    race = open_race(player_id=player_id, listed=False, rules=Rules.LIVES, club_id=club.id)
    notify_club(club, Notice.Kind.RACE, but=player_id, race=race)
    return race


@locking()
def rename_club(*, viewer: Viewer, club_id: str, name: str) -> None:
    club = _lock_own_club(club_id, viewer)
    others = clubs_of(viewer).exclude(pk=club.pk).values_list("name", flat=True)
    club.name = checked_title(name, beside=others)
    club.save()


@locking()
def renew_invite(*, viewer: Viewer, club_id: str) -> None:
    club = _lock_own_club(club_id, viewer)
    club.invite = new_id()
    club.save()


@locking()
def remove_member(*, viewer: Viewer, club_id: str, name: str) -> None:
    """Also renews the invitation, as the removed member could otherwise join again at once."""
    club, player = _lock_own_club(club_id, viewer), get_player(name)
    if club.members.filter(player=player, owns=False).exists():
        _end_membership(club, player.pk, is_removed=True)
    renew_invite(viewer=viewer, club_id=club_id)


@locking()
def hand_over(*, viewer: Viewer, club_id: str, name: str) -> None:
    club = get_club(lock_club(club_id).id, viewer)
    heir = club.members.filter(player=get_player(name)).first()
    if heir and heir.owns:
        return
    _lock_own_club(club_id, viewer)
    if heir is None:
        raise Refusal(Code.ILLEGAL, _("That player is no member of this club."))
    _make_owner(club, heir)


@locking()
def delete_club(*, viewer: Viewer, club_id: str) -> None:
    _delete(_lock_own_club(club_id, viewer))


def _lock_own_club(club_id: str, viewer: Viewer) -> Club:
    club = get_club(lock_club(club_id).id, viewer)
    if not club.members.filter(player=viewer.account(), owns=True).exists():
        raise Refusal(Code.FORBIDDEN, _("Only the club’s owner can do that."))
    return club


def _check_club_limit(player_id: int) -> None:
    if Member.objects.filter(player=player_id).count() >= Club.MOST_PER_ACCOUNT:
        raise Refusal(Code.ILLEGAL, _("You can be in 50 clubs at most. Leave one first."))


def _make_owner(club: Club, heir: Member) -> None:
    club.members.filter(owns=True).update(owns=False)
    club.members.filter(pk=heir.pk).update(owns=True)
    club.notices.filter(kind=Notice.Kind.OWNER).delete()
    notify([heir.player_id], Notice.Kind.OWNER, club=club)


def _heir(club: Club, player_id: int) -> Member | None:
    """The next owner: the longest-standing other member, preferably not a locked-out one."""
    return club.members.exclude(player=player_id).order_by("-player__is_active", "id").first()


def _end_membership(club: Club, player_id: int, *, is_removed: bool = False) -> None:
    if (heir := _heir(club, player_id)) is None:
        _delete(club)
        return
    _withdraw_from_contests(club, player_id, is_removed=is_removed)
    keep_weeks(membership := club.members.filter(player=player_id))
    membership.delete()
    club.notices.filter(player=player_id).delete()
    if not club.members.filter(owns=True).exists():
        _make_owner(club, heir)


def _withdraw_from_contests(club: Club, player_id: int, *, is_removed: bool) -> None:
    """Frees the player's seats in the club's races, and resigns their games in its contests."""
    races, tournaments = _lock_contests(club)
    for race in races:
        if race.status != RaceStatus.RUNNING and race.racers.filter(player=player_id).exists():
            withdraw(race=race, player_ids=[player_id])
    running = [race for race in races if race.status == RaceStatus.RUNNING]
    in_contests = Q(race__in=running) | Q(tournament__in=tournaments)
    unfinished = Q(in_contests, player=player_id, outcome="")
    if lock_games(unfinished) and is_removed:
        # Unrank the game. Otherwise an owner could win a rated race by removing whoever is ahead.
        revise(Game.objects.filter(unfinished), ranked=False)
    for game in lock_games(unfinished):
        resign_for_player(game=game, now=timezone.now())


def _delete(club: Club) -> None:
    _lock_contests(club)
    club.tournaments.exclude(HAS_ENTRANTS).delete()
    club.delete()


def _lock_contests(club: Club) -> tuple[list[Race], list[Tournament]]:
    """Locks the club's unfinished races and tournaments, so that nobody can join them."""
    races = lock(Race, Q(club=club) & ~Q(status=RaceStatus.FINISHED))
    return races, lock(Tournament, Q(club=club, shown=False))


def _notify_newcomer(club: Club, player_id: int) -> None:
    """Gives a new member the notices of the races and tournaments that they can still join."""
    for race in club.races.filter(status=RaceStatus.WAITING):
        notify([player_id], Notice.Kind.RACE, club=club, race=race)
    for each in club.tournaments.filter(ends_at__gt=timezone.now()):
        notify([player_id], Notice.Kind.START, club=club, tournament=each, at=each.starts_at)
