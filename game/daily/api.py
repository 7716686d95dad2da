"""API routes for the daily deal. Its game is started like any other, with the kind `daily`."""

from ninja import Query, Router

from game.daily.schemas import DayPaging, SharedDay, WhichDay
from game.daily.selectors import checked_day, day_for
from game.daily.sharing import daily_result_text
from game.leaderboards.schemas import ResultLeaderboard
from game.leaderboards.selectors import day_leaderboard
from game.web.api import Request, answers

router = Router(tags=["daily"])


@router.get("daily", response=answers(SharedDay, 400, 404))
def get_day(request: Request, which: Query[WhichDay]) -> SharedDay:
    day = day_for(request.auth, checked_day(which.day))
    return SharedDay(**dict(day), share=daily_result_text(request, day))


@router.get("daily/leaderboard", response=answers(ResultLeaderboard, 400, 404))
def get_daily_leaderboard(request: Request, query: Query[DayPaging]) -> ResultLeaderboard:
    return day_leaderboard(request.auth, checked_day(query.day), query)
