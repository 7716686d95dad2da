"""Reporting, and what admins can do about it."""

import re
import secrets

from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext as _

from game.clubs.league import keep_weeks
from game.core.hooks import all_hooks
from game.core.locks import lock_games, lock_owner, lock_players, locking
from game.core.viewers import Viewer
from game.leaderboards.reviews import recount_skill
from game.leaderboards.services import recount_results
from game.models import Club, Game, Invitation, Notice, Player, Report, Review, Tournament
from game.models.ids import new_id
from game.models.notices import notify
from game.models.revisions import revise
from game.refusals import Code, Refusal
from game.tournaments.services import keep_places
from game.watching.room import refresh_leaderboards

LONGEST_NOTE = 500
_MOST_OPEN_REPORTS = 20
_NEUTRAL_NAME = re.compile(r"player-\d{6}")


@locking()
def report(*, viewer: Viewer, subject: Player | Club | Tournament, reason: str, note: str) -> None:
    """A second report on the same subject for the same reason replaces the first one's note."""
    waiting = Report.objects.filter(reporter=viewer.account(), handled=False)
    about = {type(subject).__name__.lower(): subject, "reason": reason}
    lock_owner(viewer)
    if waiting.filter(**about).update(note=note):
        return
    if waiting.count() >= _MOST_OPEN_REPORTS:
        raise Refusal(Code.ILLEGAL, _("Twenty of your reports are still waiting for an admin."))
    Report.objects.create(reporter_id=viewer.account(), note=note, **about)


@locking()
def rename(*, player: Player, name: str | None = None) -> bool:
    """Without a `name`, it gives a neutral one. Returns False if the name needed no change.

    In both cases, all reports about the name are marked as handled.
    """
    lock_players([player.pk])
    player.refresh_from_db()
    player.reports.filter(reason=Report.Reason.NAME).update(handled=True)
    if name == player.name or (name is None and _NEUTRAL_NAME.fullmatch(player.name)):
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
    refresh_leaderboards()
    return True


def rename_group(*, group: Club | Tournament, name: str | None = None) -> bool:
    """Like `rename`, for a club or a tournament."""
    name = name or f"{type(group).__name__} {group.id[:4]}"
    group.reports.update(handled=True)
    group.name = name
    return bool(type(group).objects.filter(pk=group.pk).exclude(name=name).update(name=name))


def set_locked(*, player: Player, locked: bool) -> None:
    if locked:
        for hooks in all_hooks():
            hooks.lock_out(Viewer(player.pk))
        renew_invitations(player=player)
        player.reports.update(handled=True)
    player.is_active = not locked
    player.save(update_fields=["is_active"])


def renew_invitations(*, player: Player) -> None:
    """Replaces the links of the player's clubs, and of the invitation that they signed up with."""
    theirs = Q(pk__in=player.memberships.values("club")) | Q(invite=player.invitation)
    if settings.KINGSITE_PRIVATE and settings.KINGSITE_SIGNUP == "invite":
        # These clubs' links give access to the site, and the player may once have been a member.
        theirs |= Q(may_invite=True)
    for club_id in list(Club.objects.filter(theirs).values_list("pk", flat=True)):
        Club.objects.filter(pk=club_id).update(invite=new_id())
    used = Q(pk=player.invitation) if player.invitation else Q(users_known=False)
    # An admin has seen all invitations.
    known = Invitation.objects.filter(Q() if player.is_staff else used)
    for code in list(known.values_list("pk", flat=True)):
        Invitation.objects.filter(pk=code).update(code=(renewed := new_id()))
        # The new link will probably go to the same people, so they count as its users.
        Player.objects.filter(invitation=code).update(invitation=renewed)


@locking()
def void_result(*, game: Game) -> bool:
    """Removes a result from all leaderboards and the skill. Returns False if there is none."""
    players = lock_players([game.player_id])
    # The player's open games are locked too, so that no result is added during the recount.
    lock_games(Q(pk=game.pk) | Q(player__in=list(players), outcome=""))
    result = Game.objects.filter(pk=game.pk, voided=False).exclude(outcome="")
    if not (players and result.exists()):
        return False
    revise(result, voided=True, ranked=False)
    Review.objects.filter(game=game).update(counts=False)
    for player in players.values():
        recount_results(player=player)
        recount_skill(player_id=player.pk)
    game.mode.strike_result(game)
    refresh_leaderboards()
    return True


@locking()
def set_barred(*, player: Player, barred: bool) -> None:
    """Takes an account off the leaderboards, or puts it back. Its games stay as they are."""
    # A move waits for its game's lock. Each result is therefore either committed before the recount
    # or written after it, and no new game starts in between.
    lock_players([player.pk])
    lock_games(Q(player=player, outcome=""))
    if barred:
        keep_weeks(player.memberships.all())
        keep_places(player_id=player.pk)
    player.barred = barred
    player.save(update_fields=["barred"])
    recount_results(player=player)
    refresh_leaderboards()
