"""The daily deal's page: today's, or a past day's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.core.viewers import session_viewer
from game.daily import selectors
from game.daily.schemas import DayPaging
from game.daily.sharing import daily_result_text
from game.leaderboards.selectors import day_leaderboard
from game.web.pages import personal_page
from game.web.queries import read_query


@personal_page
def daily(request: HttpRequest) -> HttpResponse:
    viewer, query = session_viewer(request), read_query(request, DayPaging)
    day = selectors.day_for(viewer, selectors.checked_day(query.day))
    context = {
        "day": day,
        "is_today": day.ends_in_ms > 0,
        "paging": query,
        "leaderboard": day_leaderboard(viewer, day.day, query),
        "locked": not (day.seed or day.result),
        "share": daily_result_text(request, day),
        "unfinished": selectors.open_game_of_another_day(viewer, day.day),
        "yesterdays": viewer.player_id is None and bool(selectors.warm_up_seed(viewer)),
        "earlier": selectors.days_before(viewer, day.day),
        "later": selectors.day_after(day.day),
    }
    return render(request, "daily/daily.html", context)
