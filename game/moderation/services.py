"""Reporting, and what admins can do about it."""

import re
import secrets

from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext as _

from game.clubs import services as clubs
from game.clubs.league import keep_weeks
from game.core.locks import lock_games, lock_owner, lock_players, locking
from game.core.notices import notify
from game.core.viewers import Viewer
from game.leaderboards import reviews as skill, services as leaderboards
from game.models import Club, Game, Invitation, Notice, Player, Report, Review, Tournament
from game.models.ids import new_id
from game.models.revisions import revise
from game.races import entering
from game.refusals import Code, Refusal
from game.tournaments.services import keep_places

LONGEST_NOTE = 500
_MOST_OPEN = 20
_NEUTRAL = re.compile(r"player-\d{6}")


@locking()
def report(*, viewer: Viewer, subject: Player | Club | Tournament, reason: str, note: str) -> None:
    """Reporting the same again replaces the note."""
    waiting = Report.objects.filter(reporter=viewer.account(), handled=False)
    about = {type(subject).__name__.lower(): subject, "reason": reason}
    lock_owner(viewer)
    if waiting.filter(**about).update(note=note):
        return
    if waiting.count() >= _MOST_OPEN:
        raise Refusal(Code.ILLEGAL, _("Twenty of your reports are still waiting for an admin."))
    Report.objects.create(reporter_id=viewer.account(), note=note, **about)


@locking()
def rename(*, player: Player, name: str | None = None) -> bool:
    """By default to a name that says nothing. False if they have such a name, or this one, already.

    Either way, it settles all reports about the name.
    """
    lock_players([player.pk])
    player.refresh_from_db()
    player.reports.filter(reason=Report.Reason.NAME).update(handled=True)
    if name == player.name or (name is None and _NEUTRAL.fullmatch(player.name)):
        return False
    while name is None or Player.objects.called(name).exclude(pk=player.pk):
        name = f"player-{secrets.randbelow(10**6):06}"
    if player.former_username:
        player.later_usernames += f" {player.username} "
    else:
        player.former_username, player.former_name = player.username, player.name
    player.username = player.name = name
    player.save()
    revise(player.games.filter(outcome=""))
    player.notices.filter(kind=Notice.Kind.RENAME).delete()
    notify([player.pk], Notice.Kind.RENAME)
    return True


def rename_group(*, group: Club | Tournament, name: str | None = None) -> bool:
    """Like `rename`, for a club or a tournament."""
    name = name or f"{type(group).__name__} {group.id[:4]}"
    group.reports.update(handled=True)
    group.name = name
    return bool(type(group).objects.filter(pk=group.pk).exclude(name=name).update(name=name))


def set_locked(*, player: Player, locked: bool) -> None:
    if locked:
        entering.leave_all(viewer=Viewer(player.pk))
        clubs.hand_over_all(player_id=player.pk)
        renew_invitations(player=player)
        player.reports.update(handled=True)
    player.is_active = not locked
    player.save(update_fields=["is_active"])


def renew_invitations(*, player: Player) -> None:
    """Gives a new link to their clubs, and to whichever invitation they signed up with."""
    theirs = Q(pk__in=player.memberships.values("club")) | Q(invite=player.invitation)
    if settings.KINGSITE_PRIVATE and settings.KINGSITE_SIGNUP == "invite":
        # Such a link opens the site, and they know it if they have ever been in that club.
        theirs |= Q(may_invite=True)
    for club_id in list(Club.objects.filter(theirs).values_list("pk", flat=True)):
        Club.objects.filter(pk=club_id).update(invite=new_id())
    used = Q(pk=player.invitation) if player.invitation else Q(users_known=False)
    # An admin has seen them all.
    known = Invitation.objects.filter(Q() if player.is_staff else used)
    for code in list(known.values_list("pk", flat=True)):
        Invitation.objects.filter(pk=code).update(code=(renewed := new_id()))
        # The new link is likely to go to the same people.
        Player.objects.filter(invitation=code).update(invitation=renewed)


@locking()
def void_result(*, game: Game) -> bool:
    """Takes it off every table, and out of the skill. False if there is nothing to void."""
    players = lock_players([game.player_id])
    # With the open ones, so that no result is added during the recount.
    lock_games(Q(pk=game.pk) | Q(player__in=list(players), outcome=""))
    standing = Game.objects.filter(pk=game.pk, voided=False).exclude(outcome="")
    if not (players and standing.exists()):
        return False
    revise(standing, voided=True, ranked=False)
    Review.objects.filter(game=game).update(counts=False)
    for player in players.values():
        leaderboards.recount_results(player=player)
        skill.recount_skill(player_id=player.pk)
    game.mode.strike_result(game)
    return True


@locking()
def set_barred(*, player: Player, barred: bool) -> None:
    """Takes an account off the leaderboards, or puts it back. Its games stay as they are."""
    # A move waits for its game's lock. So each result is either committed before the recount or
    # written after it, and no new game starts in between.
    lock_players([player.pk])
    lock_games(Q(player=player, outcome=""))
    if barred:
        keep_weeks(player.memberships.all())
        keep_places(player_id=player.pk)
    player.barred = barred
    player.save(update_fields=["barred"])
    leaderboards.recount_results(player=player)
