"""A club's league: matchpoints over one ISO week's daily deals. Past weeks do not change."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet

from game.clubs.schemas import League
from game.core.days import day_of, end_of, monday_of, today
from game.core.viewers import Viewer
from game.models import Club, Game, KeptPlace, Member
from game.models.notation import UNPLAYED, write_score
from game.play.rows import GameRow
from game.tournaments.schemas import PointsRow
from game.tournaments.standings import EntrantScores, MatchpointStandings

_WEEK = timedelta(weeks=1)
_PAST_WEEKS_SHOWN = 4
_OTHERS_SHOWN = 20


class PastWeek(NamedTuple):
    monday: date
    winners: list[PointsRow]


def league(club: Club, viewer: Viewer, *, week: date | None = None, page: int = 1) -> League:
    monday = monday_of(week or today())
    standings = _week_standings(club, monday).page(viewer, page)
    return League(week=f"{monday:%G-W%V}", days=_days_from(monday), **standings)


def without_a_score(club: Club, week: League, playing: Sequence[GameRow]) -> list[str]:
    """The names of some members who are not in the week's rows. Those who are playing go first."""
    listed, busy = {row.player for row in week.rows}, {game.player for game in playing}
    members = club.members.filter(player__barred=False).values_list("player__name", flat=True)
    names = [name for name in members if name not in listed]
    return sorted(names, key=lambda name: name not in busy)[:_OTHERS_SHOWN]


def past_weeks(club: Club, *, before: date) -> list[PastWeek]:
    """The last few weeks, newest first, but none from before the club was made."""
    first = monday_of(day_of(club.created_at))
    mondays = [
        monday for n in range(1, _PAST_WEEKS_SHOWN + 1) if (monday := before - n * _WEEK) >= first
    ]
    return [PastWeek(monday, _week_standings(club, monday).winners()) for monday in mondays]


def scores_in_week(monday: date, whose: Q) -> list[EntrantScores]:
    """The scores of each of these players who has begun one of the week's daily deals."""
    days = _days_from(monday)
    games = Game.objects.filter(whose, daily__in=days, voided=False)
    scores: dict[int, dict[date, str]] = defaultdict(dict)
    bots = set()
    fields = ("player", "daily", "score", "lives", "bot")
    for player_id, day, score, lives, bot in games.values_list(*fields):
        scores[player_id][day] = write_score(score, lives)
        if bot and score is not None:
            bots.add(player_id)
    return [
        EntrantScores(pk, "".join(own.get(day, UNPLAYED) for day in days), pk in bots)
        for pk, own in sorted(scores.items())
    ]


def keep_weeks(memberships: QuerySet[Member]) -> None:
    """Stores these members' places in past weeks. Call it before they leave or are barred."""
    for member in memberships.filter(player__barred=False):
        first, last = monday_of(day_of(member.joined_at)), monday_of(today()) - timedelta(days=1)
        games = Game.objects.filter(player=member.player_id, daily__day__range=(first, last))
        mondays = {monday_of(day) for day in games.values_list("daily", flat=True)}
        whose = {"club_id": member.club_id, "player_id": member.player_id}
        places = [KeptPlace(monday=monday, **whose) for monday in mondays]
        KeptPlace.objects.bulk_create(places, ignore_conflicts=True)


def _days_from(monday: date) -> list[date]:
    return [monday + timedelta(days=step) for step in range(7)]


def _week_standings(club: Club, monday: date) -> MatchpointStandings:
    """A week counts those who were members at its end, even if they have left since."""
    end = end_of(_days_from(monday)[-1])
    members = club.members.filter(player__barred=False, joined_at__lt=end)
    kept = club.kept_places.filter(monday=monday).order_by("pk")
    players = members.order_by().values("player").union(kept.order_by().values("player"))
    scores = [
        *scores_in_week(monday, Q(player__in=players)),
        *kept.filter(player=None).values_list("player", "scores", "bot"),
    ]
    return MatchpointStandings(scores, deals=7, named=Q(barred=False, memberships__club=club))
