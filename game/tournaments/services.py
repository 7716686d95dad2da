"""Making, entering and closing tournaments."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.core.locks import lock, lock_club, lock_owner, locking
from game.core.membership import get_club
from game.core.viewers import Viewer
from game.models import Entrant, Notice, Tournament
from game.models.ids import is_id, new_id
from game.models.names import checked_title
from game.models.notices import notify, notify_club
from game.models.revisions import revise
from game.models.tournaments import WEEKLY_TITLE
from game.play.downtime import give_time_back
from game.play.seeds import take_contest_seed
from game.play.starting import Started, deal_game
from game.refusals import Code, Refusal
from game.runtime.isolation import isolated
from game.tournaments import selectors
from game.tournaments.deals import LACKS_A_DEAL, add_deal
from game.tournaments.mode import TournamentGame
from game.tournaments.schemas import NewTournament

#: How far from now a start may be. It may lie a little in the past, because clocks differ.
_EARLIEST, _LATEST = timedelta(minutes=-5), timedelta(days=90)


def make_tournament(
    *,
    viewer: Viewer,
    new: NewTournament,
    tournament_id: str | None = None,
    unless_running: bool = False,
) -> Tournament:
    """A form that is sent twice carries the same `tournament_id`, and makes only one.

    With `unless_running`, the club's running tournament is returned in place of a new one.
    """
    player_id, now = viewer.account(), timezone.now()
    club = get_club(new.club, viewer) if new.club else None

    def made_already() -> Tournament | None:
        running = selectors.running_tournament(club) if club and unless_running else None
        return running or Tournament.objects.filter(pk=tournament_id, maker=player_id).first()

    if made := made_already():
        return made
    if (new.starts_at or now) < now + _EARLIEST:
        raise Refusal(Code.MALFORMED, _("That start is in the past."))
    if (new.starts_at or now) > now + _LATEST:
        raise Refusal(Code.MALFORMED, _("A tournament starts within the next 90 days."))
    others = [other.title for other in selectors.unfinished_tournaments(viewer)]
    name = ""
    if new.name is not None:
        name = checked_title(new.name, beside=others, reserved=[WEEKLY_TITLE])
    starts_at = max(new.starts_at or now, timezone.now())
    with locking():
        if club:
            get_club(lock_club(club.id).id, viewer)
        lock_owner(viewer)
        if made := made_already():
            return made
        _check_tournament_limit(player_id)
        made = Tournament.objects.create(
            id=tournament_id or new_id(),
            name=name,
            maker_id=player_id,
            club=club,
            private=club is not None,
            rules=new.rules,
            seeds=[""] * new.deals,
            starts_at=starts_at,
            ends_at=starts_at + timedelta(minutes=new.minutes),
        )
        if club:
            notify_club(club, Notice.Kind.START, but=player_id, tournament=made, at=starts_at)
        remind(viewer=viewer, tournament_id=made.id)
        return made


@locking()
def cancel(*, viewer: Viewer, tournament_id: str) -> None:
    for tournament in lock(Tournament, Q(pk=tournament_id if is_id(tournament_id) else None)):
        if not selectors.may_cancel(tournament, viewer):
            message = _(
                "Only its maker or its club’s owner can call a tournament off, and only until "
                "someone plays."
            )
            raise Refusal(Code.ILLEGAL, message)
        tournament.delete()


def remind(*, viewer: Viewer, tournament_id: str) -> None:
    """Gives the viewer a notice at the tournament's start, unless it has started already."""
    tournament, player_id = selectors.get_tournament(tournament_id, viewer), viewer.account()
    with locking():
        lock_owner(viewer)
        if tournament.status == "waiting" and not tournament.notices.filter(player=player_id):
            subject = {"tournament": tournament, "club": tournament.club}
            notify([player_id], Notice.Kind.START, at=tournament.starts_at, **subject)


def enter(*, viewer: Viewer, tournament_id: str) -> Started:
    """The viewer's open game, or else one on their next deal."""
    tournament = selectors.get_tournament(tournament_id, viewer)
    viewer.account()
    if tournament.ends_at <= timezone.now():
        give_time_back(now=timezone.now())
    while (started := _enter_if_dealt(viewer, tournament)) is None:
        # Finding a seed can be slow, so it is done between the locks.
        add_deal(tournament_id=tournament_id, seed=take_contest_seed())
    return started


def close_due(*, now: datetime) -> None:
    """Closes each tournament whose time is up, once its unfinished games have been resigned."""
    due = Q(shown__in=[False], ends_at__lte=now)
    for tournament_id in Tournament.objects.filter(due).values_list("id", flat=True):
        with isolated(f"tournament {tournament_id}"):
            # Closing shows all seeds, including those that nobody has reached.
            while Tournament.objects.filter(LACKS_A_DEAL, pk=tournament_id).exists():
                add_deal(tournament_id=tournament_id, seed=take_contest_seed())
            with locking():
                for tournament in lock(Tournament, due & Q(pk=tournament_id)):
                    if not tournament.games.filter(outcome="").exists():
                        _close(tournament, now)


def keep_places(*, player_id: int) -> None:
    """Keeps an account's places in ended tournaments. Call it before barring or deleting it."""
    ended = Q(tournament__ends_at__lte=timezone.now())
    Entrant.objects.filter(ended, player=player_id, player__barred=False).update(kept=True)


@locking()
def _enter_if_dealt(viewer: Viewer, found: Tournament) -> Started | None:
    """None if the viewer's next deal has no seed yet."""
    if found._state.adding:
        # The weekly tournament is created when its first player enters.
        Tournament.objects.bulk_create([found], ignore_conflicts=True)
    for tournament in lock(Tournament, Q(pk=found.id)):
        # Check access again, as the viewer may have been removed from the club meanwhile.
        selectors.get_tournament(tournament.id, viewer)
        lock_owner(viewer)
        games = selectors.own_games(tournament, viewer)
        if games and not games[-1].outcome:
            return games[-1], False
        _check_may_play_next(tournament, played=len(games))
        if not (seed := tournament.seeds[len(games)]):
            return None
        if not games:
            Entrant.objects.create(tournament=tournament, player_id=viewer.account())
        game = deal_game(
            viewer=viewer,
            mode=TournamentGame(),
            seed=seed,
            rules=tournament.rules,
            tournament=tournament,
            closes_at=tournament.ends_at,
        )
        return game, True
    raise selectors.no_such_tournament()


def _check_tournament_limit(player_id: int) -> None:
    if Tournament.objects.filter(maker=player_id, shown=False).count() >= Tournament.MOST_PER_MAKER:
        message = _("You can have 20 tournaments at a time. Wait for one to end.")
        raise Refusal(Code.ILLEGAL, message)


def _check_may_play_next(tournament: Tournament, *, played: int) -> None:
    if tournament.status == "waiting":
        raise Refusal(Code.ILLEGAL, _("This tournament has not started yet."))
    if tournament.shown or tournament.ends_at <= timezone.now():
        raise Refusal(Code.ILLEGAL, _("This tournament is over."))
    if played >= tournament.deals:
        raise Refusal(Code.ILLEGAL, _("You have played all deals of this tournament."))


def _close(tournament: Tournament, now: datetime) -> None:
    tournament.shown = True
    tournament.save(update_fields=["shown"])
    revise(tournament.games.all(), shown=True)
    tournament.entrants.update(changed_at=now)
    tournament.notices.all().delete()
    player_ids = tournament.entrants.exclude(player=None).values_list("player", flat=True)
    if club := tournament.club:
        player_ids = player_ids.filter(player__in=club.members.values("player"))
    notify(player_ids, Notice.Kind.RESULT, tournament=tournament, club=club)
