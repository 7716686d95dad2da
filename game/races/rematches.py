"""Racing the same rivals again."""

from django.utils.translation import gettext as _

from game.core.locks import lock_account, locking
from game.core.viewers import Viewer
from game.models import Race, RaceStatus
from game.races.entering import (
    check_may_join,
    check_not_racing,
    join_race,
    lock_to_join,
    open_race,
    require_account,
)
from game.races.room import race_changed
from game.races.selectors import get_race, newest_rematch
from game.races.starting import race_the_advisor
from game.refusals import Code, Refusal


def rematch(*, viewer: Viewer, race_id: str) -> Race:
    """The first racer to ask makes the next race, and the others join it by asking too.

    Whoever comes too late for a seat gets it all the same, to watch, or the rematch after it.
    """
    race, player_id = get_race(race_id), require_account(viewer)
    if not race.racers.filter(player_id=player_id).exists():
        raise Refusal(Code.FORBIDDEN, _("Only those who raced can ask for a rematch."))
    if race.status != RaceStatus.FINISHED:
        raise Refusal(Code.ILLEGAL, _("This race is not over yet."))
    check_may_join(race, viewer)
    for strength in race.racers.values_list("advisor", flat=True):
        if strength:
            return race_the_advisor(viewer=viewer, strength=strength, listed=race.listed)[0]

    while True:
        # Joined without the lock of the race before: whoever removes this one holds its own first.
        race = newest_rematch(race)
        if race.status != RaceStatus.FINISHED:
            if _join(viewer, race):
                return race
            race = get_race(race_id)
            continue
        with locking():
            if (race := lock_to_join(race.id, viewer)).rematch_id is None:
                lock_account(player_id)
                check_not_racing(viewer)
                race.rematch = offered = open_race(
                    player_id=player_id, listed=race.listed, club_id=race.club_id
                )
                race.save(update_fields=["rematch"])
                race_changed(race.id)
                return offered


def _join(viewer: Viewer, race: Race) -> bool:
    """Takes a seat, if there still is one. False if the race has been removed meanwhile."""
    try:
        join_race(viewer=viewer, race_id=race.id)
    except Refusal as refusal:
        return refusal.code is not Code.NOT_FOUND
    return True
