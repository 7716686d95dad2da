"""Racing the same rivals again."""

import contextlib

from django.utils.translation import gettext as _

from game import hub
from game.models import Race, RaceStatus
from game.refusals import Code, Refusal
from game.selectors.races import get_race
from game.selectors.viewers import Viewer
from game.services.locks import lock_race, locking
from game.services.races.entering import join_race, open_race, require_account
from game.services.races.starting import race_the_advisor


def rematch(*, viewer: Viewer, race_id: str) -> Race:
    """The first racer to ask makes the next race, and the others join it by asking too."""
    race, player_id = get_race(race_id), require_account(viewer)
    if not race.racers.filter(player_id=player_id).exists():
        raise Refusal(Code.FORBIDDEN, _("Only those who raced can ask for a rematch."))
    if race.status != RaceStatus.FINISHED:
        raise Refusal(Code.ILLEGAL, _("This race is not over yet."))
    for strength in race.racers.values_list("advisor", flat=True):
        if strength:
            return race_the_advisor(viewer=viewer, strength=strength)[0]

    # Joined without this race's lock: whoever removes the next race holds its lock and needs this.
    while not (offered := _join(viewer, tried := race.rematch_id)):
        with locking():
            race = lock_race(race_id)
            if race.rematch_id in (None, tried):
                race.rematch = offered = open_race(player_id=player_id, listed=False)
                race.save(update_fields=["rematch"])
                hub.race_changed(race.id)
                break
    return offered


def _join(viewer: Viewer, race_id: str | None) -> Race | None:
    """None if there is no such race, or it has left without them."""
    with contextlib.suppress(Refusal):
        if race_id and (race := get_race(race_id)).status != RaceStatus.FINISHED:
            join_race(viewer=viewer, race_id=race_id)
            return race
    return None
