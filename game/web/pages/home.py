"""The home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.selectors.games import open_games
from game.selectors.viewers import session_viewer


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    in_progress = open_games(session_viewer(request)).filter(played=True)
    return render(request, "home.html", {"in_progress": in_progress})
