"""What a player's profile shows. Each query reads only that player's part of an index."""

from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby

from django.db.models import Avg, Case, Count, F, Max, Min, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from game.core.viewers import Viewer
from game.engine import Phase, Rules
from game.engine.rules import LIVES
from game.features import kinds
from game.leaderboards.selectors import CLASSIC_WINS
from game.models import Entry, Game, Outcome, Party, Player, Racer, Seat
from game.models.games import GOING_ON, on_record
from game.play.rows import ROW_FIELDS, GameRow, rows_of
from game.play.visibility import open_results
from game.web.queries import one_page

HISTORY_PAGE = 10
_GAMES_CHARTED = 50
_SHARED_DEALS_LISTED = 5


@dataclass(frozen=True, slots=True)
class Record:
    games: int
    wins: int
    #: These are among `wins`, but not in the best time or the streak.
    wins_with_lives_lost: int
    wins_with_help: int
    by_bot: int
    average: float | None
    best_score: int | None
    best_ms: int | None
    accuracy: float | None
    best_streak: int


@dataclass(frozen=True, slots=True)
class Pastimes:
    """The games that are not on record."""

    relaxed_games: int
    relaxed_wins: int
    party_deals: int


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """Seen from the viewer's side. `latest` pairs their entry with the player's, newest first."""

    ahead: int
    level: int
    behind: int
    latest: list[tuple[Entry, Entry]]


def record(player: Player, viewer: Viewer) -> Record:
    results, won = _results(player, viewer), Q(outcome=Outcome.WON)
    totals = results.aggregate(
        games=Count("*"),
        wins=Count("outcome", filter=won),
        wins_with_lives_lost=Count("outcome", filter=won & Q(lives__lt=LIVES)),
        wins_with_help=Count("outcome", filter=~won & Q(phase=Phase.WON)),
        by_bot=Count("outcome", filter=Q(bot=True)),
        average=Avg("score"),
        best_score=Max("score"),
        best_ms=Min("time_ms", filter=CLASSIC_WINS),
        accuracy=Avg("accuracy", filter=Q(shown=True)),
    )
    wins = results.annotate(is_win=CLASSIC_WINS).order_by("-finished_at").values_list("is_win")
    runs = (len(list(run)) for (is_win,), run in groupby(wins) if is_win)
    return Record(**totals, best_streak=max(runs, default=0))


def relaxed() -> Q:
    """Selects games with free help, or under the easy rules, which a challenge can have too."""
    free = Q(kind__in=kinds(lambda mode: mode.free_help and not mode.on_record))
    return free | Q(rules=Rules.EASY)


def pastimes(player: Player, viewer: Viewer) -> Pastimes:
    """These games are not listed for others, who learn only the number of relaxed wins."""
    counts = player.games.filter(played=True, voided=False).aggregate(
        relaxed_games=Count("pk", filter=relaxed()),
        relaxed_wins=Count("pk", filter=relaxed() & Q(outcome=Outcome.WON)),
        party_deals=Count("pk", filter=Q(kind="party")),
    )
    is_own = viewer.player_id == player.pk
    return Pastimes(**counts) if is_own else Pastimes(0, counts["relaxed_wins"], 0)


def recent_scores(player: Player, viewer: Viewer) -> list[tuple[datetime, int]]:
    """Oldest first."""
    newest = _results(player, viewer).order_by("-finished_at").values_list("finished_at", "score")
    return [(at, score or 0) for at, score in newest[:_GAMES_CHARTED] if at][::-1]


def recent_ratings(player: Player) -> list[tuple[datetime, int]]:
    """After each rated race, oldest first."""
    rated = Racer.objects.filter(player=player, rating_after__isnull=False)
    newest = rated.order_by("-race__finished_at").values_list("race__finished_at", "rating_after")
    return [(at, value) for at, value in newest[:_GAMES_CHARTED] if at and value is not None][::-1]


def history(player: Player, viewer: Viewer, *, page: int) -> tuple[list[GameRow], bool]:
    """One page of games, newest first, and whether there is a further one.

    It includes every game that `record` counts for this viewer.
    """
    # A sealed game is sorted by its start, as the time of its result could give that away.
    at = Coalesce(Case(When(shown=True, then="finished_at")), "created_at")
    games = player.games.filter(played=True).only(*ROW_FIELDS).prefetch_related("race")
    is_unlisted = not player.listed and viewer.player_id != player.pk
    if viewer.player_id != player.pk:
        public = Q(kind__in=kinds(lambda mode: mode.listed))
        if is_unlisted:
            public &= Q(~GOING_ON, shown=True)
        else:
            public |= Q(audience=True)
        games = games.filter(_counts_in_record(viewer) | public)
    found, more = one_page(games.order_by(at.desc()), page, HISTORY_PAGE)
    rows = rows_of(found, viewer)
    if is_unlisted:
        over = {game.id for game in found if game.shown and game.phase in (Phase.WON, Phase.LOST)}
        rows = [row if row.id in over else replace(row, linked=False) for row in rows]
    return rows, more


def hosted_parties(player: Player, *, page: int) -> tuple[list[Party], bool]:
    """One page of the finished parties that the player has hosted, for their own eyes."""
    parties = player.hosted_parties.exclude(finished_at=None).only("host", "finished_at")
    players = Count("seats", filter=Q(seats__gone__in=["", Seat.Gone.LEFT]))
    return one_page(parties.annotate(players=players).order_by("-finished_at"), page, HISTORY_PAGE)


def win_in(player: Player, time_ms: int) -> Game | None:
    """The ranked game that `player` won in exactly this time."""
    wins = player.entries.filter(CLASSIC_WINS, time_ms=time_ms)
    return Game.objects.filter(pk__in=wins.values("game")).first()


def head_to_head(player: Player, viewer: Viewer) -> HeadToHead | None:
    """Compares the deals that both played under the same rules.

    This spoils nothing, as the viewer has a ranked result on each of these deals.
    """
    if viewer.player_id in (None, player.pk):
        return None
    theirs = player.entries.filter(seed=OuterRef("seed")).values("order")
    own = Entry.objects.filter(player_id=viewer.player_id)
    classic = Q(lives=None, seed__in=player.entries.filter(lives=None).values("seed"))
    with_lives = Q(lives__isnull=False, seed__in=player.entries.exclude(lives=None).values("seed"))
    shared = own.filter(classic | with_lives).annotate(theirs=Subquery(theirs))
    counts = shared.aggregate(
        ahead=Count("pk", filter=Q(order__lt=F("theirs"))),
        level=Count("pk", filter=Q(order=F("theirs"))),
        behind=Count("pk", filter=Q(order__gt=F("theirs"))),
    )
    if not any(counts.values()):
        return HeadToHead(**counts, latest=[])
    newest = list(shared.select_related("game").order_by("-finished_at")[:_SHARED_DEALS_LISTED])
    others = player.entries.filter(seed__in=[entry.seed for entry in newest])
    by_seed = {entry.seed: entry for entry in others}
    return HeadToHead(**counts, latest=[(entry, by_seed[entry.seed]) for entry in newest])


def _results(player: Player, viewer: Viewer) -> QuerySet[Game]:
    return player.games.filter(_counts_in_record(viewer))


def _counts_in_record(viewer: Viewer) -> Q:
    return Q(on_record(), open_results(viewer), played=True, voided=False, score__isnull=False)
