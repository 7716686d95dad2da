"""A club's league: matchpoints over one ISO week's daily deals."""

from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from game.models import Club, Game
from game.models.notation import write_score
from game.schemas.tournaments import League, PointsRow
from game.selectors.daily import day_of, end_of, monday_of, today
from game.selectors.standings import Card, Tally
from game.selectors.viewers import Viewer

_WEEK = timedelta(weeks=1)
_PAST = 4


class PastWeek(NamedTuple):
    monday: date
    winners: list[PointsRow]


def league(club: Club, viewer: Viewer, *, week: date | None = None, page: int = 1) -> League:
    days = _days_from(monday_of(week or today()))
    return League(week=f"{days[0]:%G-W%V}", days=days, **_tally(club, days).page(viewer, page))


def past_weeks(club: Club, *, before: date) -> list[PastWeek]:
    """Back to the club's first, the latest first."""
    first = monday_of(day_of(club.created_at))
    mondays = [monday for n in range(1, _PAST + 1) if (monday := before - n * _WEEK) >= first]
    return [PastWeek(monday, _tally(club, _days_from(monday)).winners()) for monday in mondays]


def _days_from(monday: date) -> list[date]:
    return [monday + timedelta(days=step) for step in range(7)]


def _tally(club: Club, days: list[date]) -> Tally:
    members = club.members.filter(player__barred=False)
    if (end := end_of(days[-1])) > club.created_at:
        # Or a newcomer could take a past week from its winner.
        members = members.filter(joined_at__lt=end)
    games = Game.objects.filter(player__in=members.values("player"), daily__in=days, voided=False)
    scores: dict[int, dict[date, int | None]] = defaultdict(dict)
    bots = set()
    for player_id, day, score, bot in games.values_list("player", "daily", "score", "bot"):
        scores[player_id][day] = score
        bots |= {player_id} if bot and score is not None else set()
    cards = [
        Card(player_id, "".join(write_score(own.get(day)) for day in days), player_id in bots)
        for player_id, own in sorted(scores.items())
    ]
    return Tally(cards, deals=len(days))
