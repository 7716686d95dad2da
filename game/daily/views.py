"""The daily deal's page, for today or a past day, and practising a past day's deal."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from game.core.days import today
from game.core.viewers import Viewer, session_viewer
from game.daily import selectors
from game.daily.calendar import month_for
from game.daily.distribution import distribution_for
from game.daily.schemas import DayPaging
from game.daily.services import practise_past_deal
from game.leaderboards.selectors import day_leaderboard
from game.play.giving_up import asks_before_giving_up
from game.web.queries import read_query
from game.web.shared_pages import shared_page
from game.web.viewers import rate_limited_player


@shared_page
def daily(request: HttpRequest) -> HttpResponse:
    viewer, query = session_viewer(request), read_query(request, DayPaging)
    day = selectors.day_for(viewer, selectors.checked_day(query.day))
    context = {
        "day": day,
        "today": today(),
        "is_today": day.ends_in_ms > 0,
        "month": month_for(viewer, request.GET.get("month"), around=day.day),
        "paging": query,
        "leaderboard": day_leaderboard(viewer, day.day, query),
        "distribution": distribution_for(viewer, day, bots=query.bots, club=query.club),
        "locked": not (day.seed or day.result),
        "unfinished": selectors.open_game_of_another_day(viewer, day.day),
        "yesterdays": viewer.player_id is None and bool(selectors.warm_up_seed(viewer)),
    }
    return render(request, "daily/daily.html", context)


@require_POST
@asks_before_giving_up
def practise(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with rate_limited_player(request, viewer) as owner:
        game = practise_past_deal(viewer=owner, seed=request.POST.get("seed", ""))
    return redirect("game", game.id)
