"""Reading the leaderboards. Each takes a few index lookups, however many results there are."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from typing import Any, TypeVar

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from game.core.days import day_of
from game.core.membership import in_club
from game.core.schemas import Schema
from game.core.viewers import Viewer
from game.engine.rules import LIVES
from game.features import MODES
from game.leaderboards import schemas
from game.leaderboards.skill import weeks_change
from game.leaderboards.tiers import tier_of
from game.models import Entry, Game, Player, Rating, Skill, Standing
from game.models.games import TOP_SCORE
from game.web.queries import Paging

PAGE_SIZE = 50
FIRST_PAGE = Paging()
#: Selects the wins that needed no life, among games or entries. They are classic wins.
CLASSIC_WINS = Q(score=TOP_SCORE) & (Q(lives=None) | Q(lives=LIVES))
_CLASSIC_RESULTS = Q(lives=None) | CLASSIC_WINS

_ORDERS: dict[schemas.By, str] = {
    "wins": "by_wins",
    "average": "by_average",
    "fastest": "fastest_ms",
}
_Row = TypeVar("_Row", Entry, Rating, Skill, Standing)


def periods_of(moment: datetime) -> dict[schemas.Period, str]:
    """The keys of the periods that a result falls in, by the site's time zone."""
    day = day_of(moment)
    year, week, _ = day.isocalendar()
    return {"all": "all", "week": f"{year}-W{week:02}", "day": day.isoformat()}


def leaderboard(viewer: Viewer, choice: schemas.Choice) -> schemas.StandingLeaderboard:
    order, period = _ORDERS[choice.by], periods_of(timezone.now())[choice.period]
    standings = Standing.objects.filter(
        # For a plain boolean Django writes `NOT bots`, which SQLite does not look up in an index.
        Q(kind=choice.kind, period=period, bots__in=[choice.bots]),
        **{f"{order}__isnull": False},
    )
    return schemas.StandingLeaderboard(
        **leaderboard_page(standings, _standing_row, viewer, choice, order)
    )


def deal_leaderboard(
    viewer: Viewer, seed: str, paging: Paging = FIRST_PAGE
) -> schemas.ResultLeaderboard:
    """It is classic: of the games with lives, it lists only flawless wins."""
    entries = _entries(Q(seed=seed) & _CLASSIC_RESULTS, bots=paging.bots)
    return schemas.ResultLeaderboard(**leaderboard_page(entries, _result_row, viewer, paging))


def day_leaderboard(
    viewer: Viewer, day: date, paging: Paging = FIRST_PAGE
) -> schemas.ResultLeaderboard:
    entries = _entries(Q(day=day), bots=paging.bots)
    return schemas.ResultLeaderboard(**leaderboard_page(entries, _result_row, viewer, paging))


def skill_leaderboard(viewer: Viewer, paging: Paging = FIRST_PAGE) -> schemas.SkillLeaderboard:
    """The viewer gets their own row even if they have no rank yet."""
    skills = Skill.objects.filter(unbarred(bots=paging.bots), order__isnull=False)
    fields = leaderboard_page(skills, _skill_row, viewer, paging)
    if viewer.player_id and not fields["me"]:
        for own in Skill.objects.filter(pk=viewer.player_id).annotate(name=F("player__name")):
            fields["me"] = _skill_row(None, own.name, own)
    return schemas.SkillLeaderboard(**fields)


def unbarred(*, bots: bool) -> Q:
    not_barred = ~Q(player__in=Player.objects.filter(barred=True))
    return not_barred if bots else not_barred & Q(bot__in=[False])


def newest_entries() -> list[tuple[str, str, date | None, datetime]]:
    """The game, seed, day and time of the last 100 results. Never show a seed: it may be sealed."""
    entries = Entry.objects.order_by("-finished_at")
    return list(entries.values_list("game_id", "seed", "day", "finished_at")[:100])


def rank_of(game: Game) -> int | None:
    """A result's rank among those that its mode compares it with, or its player's overall rank."""
    entry = Entry.objects.filter(game=game).first()
    if entry is None:
        return None
    if (among := game.mode.ranked_among(game)) is not None:
        among &= _CLASSIC_RESULTS if entry.lives is None else Q()
        return _rank(_entries(among, bots=entry.bot), "order", entry)
    standings = Standing.objects.filter(kind=game.kind, period="all", bots__in=[entry.bot])
    return _rank(standings, "by_wins", standings.get(player_id=entry.player_id))


def leaderboard_page(
    queryset: QuerySet[_Row],
    row_of: Callable[[int, str, _Row], Schema],
    viewer: Viewer,
    paging: Paging,
    order: str = "order",
) -> dict[str, Any]:
    """The fields of a `Leaderboard`: one page and the viewer's row. Tied rows share a rank."""
    start, queryset = (paging.page - 1) * PAGE_SIZE, queryset.filter(in_club(paging.club, viewer))
    named = queryset.annotate(name=F("player__name"))
    rows = list(named.order_by(order, "player_id")[start : start + PAGE_SIZE + 1])
    # The first row may be tied with rows on the previous page, so its rank has to be counted.
    ranks = {getattr(rows[0], order): _rank(queryset, order, rows[0])} if rows and start else {}
    ranked = [
        row_of(ranks.setdefault(getattr(row, order), place), row.name, row)
        for place, row in enumerate(rows[:PAGE_SIZE], start + 1)
    ]
    pairs = zip(ranked, rows, strict=False)
    me = next((shown for shown, row in pairs if row.player_id == viewer.player_id), None)
    if viewer.player_id and not me and (start or len(rows) > PAGE_SIZE):
        for own in named.filter(player_id=viewer.player_id)[:1]:
            me = row_of(_rank(queryset, order, own), own.name, own)
    return {"rows": ranked, "me": me, "more": len(rows) > PAGE_SIZE}


def kept_periods(now: datetime) -> set[str]:
    """The periods that the leaderboards show, with a day to spare each way as clocks differ."""
    days = (now + timedelta(days=offset) for offset in (-1, 0, 1))
    return {period for day in days for period in periods_of(day).values()}


def _entries(among: Q, *, bots: bool) -> QuerySet[Entry]:
    return Entry.objects.filter(among if bots else among & Q(bot=False))


def _rank(queryset: QuerySet[_Row], order: str, row: _Row) -> int:
    return queryset.filter(**{f"{order}__lt": getattr(row, order)}).count() + 1


def _result_row(rank: int, name: str, entry: Entry) -> schemas.ResultRow:
    sealed = MODES[entry.kind].sealed
    return schemas.ResultRow.of(entry, rank=rank, player=name, game=entry.pk, sealed=sealed)


def _skill_row(rank: int | None, name: str, skill: Skill) -> schemas.SkillRow:
    tier, change = tier_of(skill.value).key, weeks_change(skill)
    return schemas.SkillRow.of(
        skill, rank=rank, player=name, skill=skill.value, tier=tier, change=change
    )


def _standing_row(rank: int, name: str, standing: Standing) -> schemas.StandingRow:
    average = round(standing.average, 2)
    return schemas.StandingRow.of(standing, rank=rank, player=name, average=average)
