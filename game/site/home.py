"""The home page, the ways to play, and the rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game.challenges.selectors import answered_lately
from game.clubs.selectors import clubs_of, in_circle
from game.core.viewers import session_viewer
from game.play import offers
from game.play.rows import latest, playing_now
from game.play.selectors import game_to_return_to, unfinished_games


@require_safe
@cache_control(private=True, no_cache=True)
def home(request: HttpRequest) -> HttpResponse:
    viewer = session_viewer(request)
    usual = offers.as_last_time(viewer)
    context = {
        "in_progress": unfinished_games(viewer),
        "challenges": answered_lately(viewer),
        "latest": latest(viewer, count=5),
        "offer": usual or offers.FIRST,
        "is_new": usual is None,
    }
    if viewer.player_id:
        context |= {
            "clubs": clubs_of(viewer)[:3],
            "playing": playing_now(viewer, in_circle(viewer.player_id)),
        }
    return render(request, "site/home.html", context)


@require_safe
def ways(request: HttpRequest) -> HttpResponse:
    return render(request, "site/new_game.html")


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """Leads back to the game that the reader came from or has open, or else offers a new one."""
    viewer, game_id = session_viewer(request), request.GET.get("game", "")
    game = game_to_return_to(viewer, came_from=game_id)
    context = {
        "game": game,
        "plays": game and viewer.plays(game),
        "offer": offers.as_last_time(viewer) or offers.FIRST,
    }
    return render(request, "site/rules.html", context)
