"""Reporting, and what admins can do about it."""

import secrets

from django.db.models import Q
from django.utils.translation import gettext as _

from game.models import Club, Game, Notice, Player, Report, Review, Tournament
from game.models.ids import new_id
from game.models.names import fold_name
from game.models.revisions import revise
from game.refusals import Code, Refusal
from game.selectors.viewers import Viewer
from game.services import leaderboards, skill, tournaments
from game.services.locks import lock_games, lock_owner, lock_players, locking
from game.services.notices import tell
from game.services.races import entering

LONGEST_NOTE = 500
_MOST_OPEN = 20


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
def rename(*, player: Player, name: str | None = None) -> None:
    """By default to a name that says nothing."""
    lock_players([player.pk])
    while name is None or Player.objects.filter(username=fold_name(name)).exclude(pk=player.pk):
        name = f"player-{secrets.randbelow(10**6):06}"
    player.former_username = player.former_username or player.username
    player.username = player.name = name
    player.save(update_fields=["username", "name", "skeleton", "former_username"])
    revise(player.games.filter(outcome=""))
    tell([player.pk], Notice.Kind.RENAME)


def rename_group(*, group: Club | Tournament) -> None:
    """To a name that says nothing. That settles the reports about it."""
    group.name = f"{type(group).__name__} {group.id[:4]}"
    group.save(update_fields=["name"])
    group.reports.update(handled=True)


def set_locked(*, player: Player, locked: bool) -> None:
    """Locking also renews the links of their clubs, by which they could come straight back."""
    if locked:
        entering.leave_all(viewer=Viewer(player.pk))
        for club_id in player.memberships.values_list("club", flat=True):
            Club.objects.filter(pk=club_id).update(invite=new_id())
    player.is_active = not locked
    player.save(update_fields=["is_active"])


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
        leaderboards.recount(player=player)
        skill.recount(player_id=player.pk)
    tournaments.strike_result(game)
    return True
