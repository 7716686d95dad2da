"""API routes for the daily deal. Its game is started like any other, with the kind `daily`."""

from ninja import Query, Router

from game.daily.distribution import distribution_for
from game.daily.schemas import DayAmong, DayPaging, DayReport
from game.daily.selectors import checked_day, day_for
from game.daily.sharing import daily_result_text
from game.leaderboards.schemas import ResultLeaderboard
from game.leaderboards.selectors import day_leaderboard
from game.web.api import Request, answers

router = Router(tags=["daily"])


@router.get("daily", response=answers(DayReport, 400, 404))
def get_day(request: Request, query: Query[DayAmong]) -> DayReport:
    day = day_for(request.auth, checked_day(query.day))
    distribution = distribution_for(request.auth, day, bots=query.bots, club=query.club)
    return DayReport(**dict(day), share=daily_result_text(request, day), distribution=distribution)


@router.get("daily/leaderboard", response=answers(ResultLeaderboard, 400, 404))
def get_daily_leaderboard(request: Request, query: Query[DayPaging]) -> ResultLeaderboard:
    return day_leaderboard(request.auth, checked_day(query.day), query)
