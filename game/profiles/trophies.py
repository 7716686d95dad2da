"""Trophies. None is stored: they are worked out from what a player has done.

A trophy has no date and leads nowhere, so it tells nothing of a party, a club or a relaxed game.
"""

from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Count, Exists, Min, OuterRef, Q
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _, pgettext_lazy

from game.core.days import today
from game.core.viewers import Viewer
from game.engine import Rules
from game.engine.rules import LIVES
from game.features import kinds
from game.leaderboards.selectors import CLASSIC_WINS
from game.models import Game, Outcome, Player, Racer, Tournament
from game.models.games import TOP_SCORE, on_record
from game.play.visibility import open_results
from game.tournaments.selectors import tournament_standings

DAYS_IN_A_ROW = 7
_PUZZLES_IN_A_ROW = 10
_QUICK_MS = 3 * 60_000


class Trophy(NamedTuple):
    #: It also names the picture in img/trophies.svg.
    key: str
    name: Promise
    feat: Promise


TROPHIES = (
    Trophy("first", pgettext_lazy("trophy", "First win"), _("Win a game of any kind.")),
    Trophy(
        "classic",
        pgettext_lazy("trophy", "Classic"),
        _("Win a fair or shuffled deal, without help."),
    ),
    Trophy("odds", pgettext_lazy("trophy", "Against the odds"), _("Win a shuffled deal.")),
    Trophy(
        "quick",
        pgettext_lazy("trophy", "Quick hands"),
        _("Win an unknown deal in under three minutes, losing no life."),
    ),
    Trophy(
        "flawless",
        pgettext_lazy("trophy", "Flawless day"),
        _("Win a daily deal with all three lives."),
    ),
    Trophy("close", pgettext_lazy("trophy", "Close call"), _("Win with no life left.")),
    Trophy("week", pgettext_lazy("trophy", "Full week"), _("Play on seven days in a row.")),
    Trophy("deck", pgettext_lazy("trophy", "Full deck"), _("Win 52 games of any kind.")),
    Trophy("race", pgettext_lazy("trophy", "Race winner"), _("Come first in a race.")),
    Trophy("party", pgettext_lazy("trophy", "Party crown"), _("Come first at a party.")),
    Trophy("tournament", pgettext_lazy("trophy", "Champion"), _("Come first in a tournament.")),
    Trophy("puzzles", pgettext_lazy("trophy", "Sharp eye"), _("Solve ten puzzles in a row.")),
)


def trophies_of(
    player: Player, viewer: Viewer, *, days_in_a_row: int, puzzles_in_a_row: int
) -> list[Trophy]:
    """Those that `viewer` may know of. A sealed result counts only once they may see it."""
    others = {
        "week": days_in_a_row >= DAYS_IN_A_ROW,
        "puzzles": puzzles_in_a_row >= _PUZZLES_IN_A_ROW,
        "tournament": _has_won_a_tournament(player),
    }
    won = won_in_games(player.pk, viewer)
    return [trophy for trophy in TROPHIES if trophy.key in won or others.get(trophy.key)]


def won_in_games(player_id: int, viewer: Viewer) -> dict[str, datetime]:
    """The trophies that one game decides, each with the time of that game's result."""
    games = Game.objects.filter(player=player_id, voided=False, bot=False, opening="")
    wins = games.filter(open_results(viewer), outcome=Outcome.WON).exclude(kind="practice")
    # Nobody can have studied these deals beforehand.
    unknown = on_record() & Q(kind__in=kinds(lambda mode: mode.sealed and mode.ranked))
    feats = {
        "first": Q(),
        "classic": unknown & Q(rules=Rules.CLASSIC),
        "odds": Q(kind="random"),
        "quick": unknown & CLASSIC_WINS & Q(time_ms__lt=_QUICK_MS),
        "flawless": Q(kind="daily", lives=LIVES),
        "close": Q(lives=0),
    }
    firsts = {key: Min("finished_at", filter=feat) for key, feat in feats.items()}
    found = wins.aggregate(count=Count("pk"), **firsts)
    if found.pop("count") >= TOP_SCORE:
        in_order = wins.order_by("finished_at").values_list("finished_at", flat=True)
        found["deck"] = in_order[TOP_SCORE - 1]
    found |= games.filter(won_party=True).aggregate(party=Min("finished_at"))
    # Places are given once a race is over.
    beaten = Racer.objects.filter(race=OuterRef("race"), place__gt=1)
    races = Racer.objects.filter(Exists(beaten), player=player_id, place=1)
    found |= races.filter(game__voided=False, game__bot=False).aggregate(
        race=Min("game__finished_at")
    )
    return {key: at for key, at in found.items() if at}


def _has_won_a_tournament(player: Player) -> bool:
    closed = player.entrances.filter(tournament__shown=True, bot=False).select_related("tournament")
    return any(
        player.name in _winners(entrant.tournament, entrant.tournament.ends_at, today())
        for entrant in closed
    )


@lru_cache(maxsize=1024)
def _winners(tournament: Tournament, _ends_at: datetime, _day: date) -> frozenset[str | None]:
    """Standings take long to count, and seldom change after the close. So they are kept a day."""
    standings = tournament_standings(tournament)
    winners = standings.winners()
    has_losers = len(winners) < tournament.entrants.count()
    return frozenset(row.player for row in winners if has_losers)
