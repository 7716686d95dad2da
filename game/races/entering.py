"""Making a race, joining it and leaving it."""

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.core.locks import lock, lock_account, lock_games, locking
from game.core.viewers import Viewer
from game.engine import Rules
from game.engine.progress import Act
from game.models import Club, Race, Racer, RaceStatus
from game.play.actions import add_action
from game.play.selectors import open_games
from game.play.starting import check_consent
from game.races.mode import RaceGame
from game.races.referee import lock_race
from game.races.room import race_changed
from game.races.selectors import REMATCHES, get_race, may_join
from game.refusals import Code, Refusal


def require_account(viewer: Viewer) -> int:
    if viewer.player_id is None:
        raise Refusal(Code.FORBIDDEN, _("Races are for accounts. Log in or sign up to take part."))
    return viewer.player_id


def check_not_racing(viewer: Viewer) -> None:
    """A new race's deal resigns the viewer's current race, so they must agree to that now."""
    check_consent(viewer, open_games(viewer, RaceGame.kind))


@locking()
def make_race(
    *, viewer: Viewer, listed: bool | None = None, rules: Rules = Rules.LIVES
) -> tuple[Race, bool]:
    """Returns a waiting race and whether it is new. Reuses a like one that nobody has joined."""
    player_id = require_account(viewer)
    check_not_racing(viewer)
    player = lock_account(player_id)
    listed = player.listed if listed is None else listed
    own = Race.objects.filter(pk__in=player.racers.values("race"), status=RaceStatus.WAITING)
    own = own.filter(club=None).exclude(pk__in=REMATCHES)
    unjoined = own.alias(size=Count("racers")).filter(size=1, listed=listed, rules=rules)
    if race := unjoined.first():
        return race, False
    return open_race(player_id=player_id, listed=listed, rules=rules), True


def open_race(*, player_id: int, listed: bool, rules: Rules, club_id: str | None = None) -> Race:
    race = Race.objects.create(listed=listed, rules=rules, club_id=club_id)
    Racer.objects.create(race=race, player_id=player_id)
    race_changed(race.id)
    return race


def lock_to_join(race_id: str, viewer: Viewer) -> Race:
    """Also locks the race's club, so that the viewer cannot be removed from it meanwhile."""
    lock(Club, Q(pk=get_race(race_id).club_id))
    check_may_join(race := lock_race(race_id), viewer)
    return race


def check_may_join(race: Race, viewer: Viewer) -> None:
    require_account(viewer)
    if not may_join(race, viewer):
        raise Refusal(Code.FORBIDDEN, _("This race is for a club’s members. You can watch it."))


@locking()
def join_race(*, viewer: Viewer, race_id: str) -> None:
    """Joining again changes nothing."""
    race, player_id = lock_to_join(race_id, viewer), viewer.account()
    racers = list(race.racers.values_list("player_id", flat=True))
    if player_id in racers:
        return
    if race.status != RaceStatus.WAITING:
        raise Refusal(Code.ILLEGAL, _("This race has already started. You can watch it."))
    if len(racers) >= Race.MOST_RACERS:
        raise Refusal(Code.ILLEGAL, _("This race is full: eight can take part. You can watch it."))
    lock_account(player_id)
    check_not_racing(viewer)
    Racer.objects.create(race=race, player_id=player_id)
    race.joined_at = timezone.now()
    race.save(update_fields=["joined_at"])
    race_changed(race.id)


@locking()
def leave_race(*, viewer: Viewer, race_id: str) -> bool:
    """Frees the seat, or resigns the game if it is dealt. Returns whether the race still exists."""
    race, player_id = lock_race(race_id), require_account(viewer)
    if race.status in (RaceStatus.WAITING, RaceStatus.COUNTDOWN):
        withdraw(race=race, player_ids=[player_id])
        return Race.objects.filter(pk=race_id).exists()
    for game in lock_games(Q(race=race, player_id=player_id, outcome="")):
        now = timezone.now()
        add_action(game=game, act=Act.RESIGN, at=min(now, game.deadline or now))
    return True


def withdraw(*, race: Race, player_ids: list[int]) -> None:
    """Takes players out of a race that has not been dealt. The caller must hold its lock."""
    race.racers.filter(player__in=player_ids).delete()
    race_changed(race.id)
    if not race.racers.filter(player__isnull=False).exists():
        race.delete()
    elif race.racers.count() < 2:
        race.status, race.seed, race.starts_at = RaceStatus.WAITING, "", None
        race.save(update_fields=["status", "seed", "starts_at"])
