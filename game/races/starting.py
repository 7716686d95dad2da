"""Starting a race: from the waiting room, against the advisor, or as a rematch."""

import contextlib
from datetime import datetime, timedelta

from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from game.advisor import jobs
from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.core.locks import lock_account, lock_games, lock_players, locking
from game.core.viewers import Viewer
from game.engine import Rules
from game.engine.players import Strength
from game.models import Race, Racer, RaceStatus, notation
from game.play.seeds import take_contest_seed
from game.play.starting import deal_game
from game.races import entering
from game.races.mode import RaceGame
from game.races.referee import lock_race
from game.races.room import race_changed
from game.races.schemas import NewRace
from game.races.selectors import get_race, newest_rematch
from game.refusals import Code, Refusal
from game.runtime import limits
from game.runtime.isolation import isolated
from game.web.viewers import limit_key

COUNTDOWN = timedelta(seconds=3)
#: A race that nobody joins or starts for this long is removed.
WAITING_ROOM_LIFETIME = timedelta(minutes=30)
#: If a deal is overdue by more than this, the server was down, and the countdown starts again.
_LATEST_DEAL = timedelta(seconds=3)


def create_requested_race(request: HttpRequest, viewer: Viewer, body: NewRace) -> tuple[Race, bool]:
    limits.spend(limits.NEW_GAMES, limit_key(request, viewer))
    rules = Rules(body.rules)
    if strength := body.advisor:
        listed = body.listed is not False
        return race_the_advisor(viewer=viewer, strength=strength, listed=listed, rules=rules)
    return entering.make_race(viewer=viewer, listed=body.listed, rules=rules)


def start_race(*, viewer: Viewer, race_id: str) -> None:
    """Any racer can begin the countdown. Asking again while it runs changes nothing."""
    # This is checked again under the lock. Finding a seed is slow, so it is done before locking.
    if not _needs_start(get_race(race_id), viewer):
        return
    entering.check_not_racing(viewer)
    seed = take_contest_seed()
    with locking():
        if not _needs_start(race := lock_race(race_id), viewer):
            return
        _count_down(race, seed)
    _leave_waiting_rooms(race)


def race_the_advisor(
    *, viewer: Viewer, strength: int, listed: bool = True, rules: Rules = Rules.LIVES
) -> tuple[Race, bool]:
    """Returns a race that is counting down, and whether it is new. Asking twice makes one race."""
    player_id = entering.require_account(viewer)
    counting = Race.objects.filter(status=RaceStatus.COUNTDOWN, racers__player=player_id)
    same = counting.filter(racers__advisor=strength, rules=rules)
    if race := same.first():
        return race, False
    entering.check_not_racing(viewer)
    seed = take_contest_seed()
    plan = notation.write_moves(ask(Priority.PLAY, jobs.line_of, seed, Strength(strength), rules))
    with locking():
        lock_account(player_id)
        if race := same.first():
            return race, False
        race = entering.open_race(player_id=player_id, listed=listed, rules=rules)
        Racer.objects.create(race=race, advisor=strength, plan=plan)
        _count_down(race, seed)
    _leave_waiting_rooms(race)
    return race, True


def begin_if_due(*, race_id: str) -> None:
    """Deals if the countdown is over. Pages and sockets call it, to be ahead of the timer."""
    if _is_due(get_race(race_id)):
        with locking():
            if _is_due(race := lock_race(race_id)):
                _deal(race)


def settle_due(*, now: datetime) -> None:
    due = Q(status=RaceStatus.COUNTDOWN, starts_at__lte=now)
    forgotten = Q(status=RaceStatus.WAITING, joined_at__lte=now - WAITING_ROOM_LIFETIME)
    for race_id in Race.objects.filter(due | forgotten).values_list("id", flat=True):
        with isolated(f"race {race_id}"), locking():
            race = lock_race(race_id)
            if _is_due(race):
                _deal(race)
            elif (
                race.status == RaceStatus.WAITING and race.joined_at <= now - WAITING_ROOM_LIFETIME
            ):
                race_changed(race.id)
                race.delete()


def rematch(*, viewer: Viewer, race_id: str) -> Race:
    """The first racer to ask creates the next race, and the others join it by asking too.

    A racer who is too late for a seat gets that race to watch, or its rematch if it is over.
    """
    race, player_id = get_race(race_id), entering.require_account(viewer)
    if not race.racers.filter(player_id=player_id).exists():
        raise Refusal(Code.FORBIDDEN, _("Only those who raced can ask for a rematch."))
    if race.status != RaceStatus.FINISHED:
        raise Refusal(Code.ILLEGAL, _("This race is not over yet."))
    entering.check_may_join(race, viewer)
    rules = Rules(race.rules)
    if strength := race.racers.exclude(advisor=None).values_list("advisor", flat=True).first():
        again = race_the_advisor(viewer=viewer, strength=strength, listed=race.listed, rules=rules)
        return again[0]

    while True:
        # The previous race is not locked here. Deleting a rematch locks the two in the opposite
        # order, so that could deadlock.
        race = newest_rematch(race)
        if race.status != RaceStatus.FINISHED:
            if _try_to_join(viewer, race):
                return race
            race = get_race(race_id)
            continue
        with locking():
            if (race := entering.lock_to_join(race.id, viewer)).rematch_id is None:
                lock_account(player_id)
                entering.check_not_racing(viewer)
                race.rematch = created = entering.open_race(
                    player_id=player_id, listed=race.listed, rules=rules, club_id=race.club_id
                )
                race.save(update_fields=["rematch"])
                race_changed(race.id)
                return created


def _needs_start(race: Race, viewer: Viewer) -> bool:
    racers = list(race.racers.values_list("player_id", flat=True))
    if entering.require_account(viewer) not in racers:
        raise Refusal(Code.FORBIDDEN, _("Only those who have joined a race can start it."))
    if race.status in (RaceStatus.RUNNING, RaceStatus.FINISHED):
        raise Refusal(Code.ILLEGAL, _("This race has already started."))
    if len(racers) < 2:
        raise Refusal(Code.ILLEGAL, _("A race needs two. Share its link, or race the advisor."))
    return race.status == RaceStatus.WAITING


def _count_down(race: Race, seed: str) -> None:
    race.status, race.seed, race.starts_at = RaceStatus.COUNTDOWN, seed, timezone.now() + COUNTDOWN
    race.save(update_fields=["status", "seed", "starts_at"])
    race_changed(race.id)


def _leave_waiting_rooms(race: Race) -> None:
    """Otherwise a race that a racer has forgotten could start, and resign their game here."""
    player_ids = [pk for pk in race.racers.values_list("player_id", flat=True) if pk]
    others = Race.objects.filter(status=RaceStatus.WAITING, racers__player__in=player_ids)
    for race_id in set(others.exclude(pk=race.pk).values_list("id", flat=True)):
        with contextlib.suppress(Refusal), locking():
            if (other := lock_race(race_id)).status == RaceStatus.WAITING:
                entering.withdraw(race=other, player_ids=player_ids)


def _is_due(race: Race) -> bool:
    now = timezone.now()
    return race.status == RaceStatus.COUNTDOWN and (race.starts_at or now) <= now


def _deal(race: Race) -> None:
    if race.starts_at is None or timezone.now() - race.starts_at > _LATEST_DEAL:
        _count_down(race, race.seed)
        return
    racers = list(race.racers.all())
    players = lock_players(racer.player_id for racer in racers)
    # Dealing resigns each racer's game in an earlier race, so those are locked first, in order.
    lock_games(Q(player__in=list(players), outcome=""))
    for racer in racers:
        racer.game = deal_game(
            viewer=Viewer(racer.player_id),
            mode=RaceGame(),
            seed=race.seed,
            rules=race.rules,
            race=race,
            bot=racer.advisor is not None,
            started_at=race.starts_at,
            closes_at=race.ends_at,
        )
    Racer.objects.bulk_update(racers, ["game"])
    race.status = RaceStatus.RUNNING
    race.save(update_fields=["status"])
    race_changed(race.id)


def _try_to_join(viewer: Viewer, race: Race) -> bool:
    """Takes a seat if one is free. Returns False only if the race was deleted meanwhile."""
    try:
        entering.join_race(viewer=viewer, race_id=race.id)
    except Refusal as refusal:
        return refusal.code is not Code.NOT_FOUND
    return True
