"""What a party's code opens on a private site: the way in, one's own party and one's own games."""

import re
from collections.abc import Collection

from django.conf import settings

from game.core.hooks import Visit
from game.models import Game, Seat, SiteOptions

_JOINING = re.compile(r"/join/([^/]+/)?|/api/v1/parties/join")
#: The host's routes are left out, as only members host.
_PARTY = re.compile(
    r"(?:/api/v1|/ws)?/parties/([A-Za-z0-9]+)(?:/|/wall/|/results\.csv|/leave|/back)?"
)
#: A game's page is left out, as it leads on to the rest of the site.
_GAME = re.compile(r"(?:/api/v1|/ws)/games/([A-Za-z0-9]+)(?:/|/actions)?")


def guests_may_join() -> bool:
    return not settings.KINGSITE_PRIVATE or SiteOptions.objects.filter(party_guests=True).exists()


def admit(visits: Collection[Visit]) -> set[Visit]:
    """It takes three queries at most, however many visits there are."""
    joining = {visit for visit in visits if _JOINING.fullmatch(visit.path)}
    parties, games = _ids_in(visits, _PARTY), _ids_in(visits, _GAME)
    if not ((joining or parties or games) and guests_may_join()):
        return set()
    own_games = Game.objects.filter(pk__in=games.values(), player=None)
    party_of: dict[tuple[str, str | None], str | None] = {
        (guest, game_id): party_id
        for guest, game_id, party_id in own_games.values_list("guest", "id", "party")
    }
    parties |= {visit: party_of.get((visit.guest, game)) for visit, game in games.items()}
    seats = Seat.objects.filter(
        party__in=set(parties.values()),
        party__open_table=False,
        guest__in={visit.guest for visit in parties},
    )
    seated = set(seats.exclude(gone=Seat.Gone.REMOVED).values_list("guest", "party"))
    return joining | {visit for visit, party in parties.items() if (visit.guest, party) in seated}


def _ids_in(visits: Collection[Visit], paths: re.Pattern[str]) -> dict[Visit, str | None]:
    return {it: found[1] for it in visits if it.guest and (found := paths.fullmatch(it.path))}
