"""The daily deal. Its game is started like any other, with the kind `daily`."""

from ninja import Query, Router

from game.daily import selectors as daily
from game.daily.schemas import DayPaging, SharedDay, WhichDay
from game.daily.sharing import daily_result_text
from game.leaderboards import selectors as leaderboards
from game.leaderboards.schemas import ResultLeaderboard
from game.web.api import Request, answers

router = Router(tags=["daily"])


@router.get("daily", response=answers(SharedDay, 400, 404))
def get_day(request: Request, which: Query[WhichDay]) -> SharedDay:
    day = daily.day_for(request.auth, daily.checked_day(which.day))
    return SharedDay(**dict(day), share=daily_result_text(request, day))


@router.get("daily/leaderboard", response=answers(ResultLeaderboard, 400, 404))
def get_daily_leaderboard(request: Request, query: Query[DayPaging]) -> ResultLeaderboard:
    day = daily.checked_day(query.day)
    return leaderboards.day_leaderboard(request.auth, day, query)
