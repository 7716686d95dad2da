"""The pages of the lobby and TV."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.accounts.selectors import get_player
from game.play.selectors import MOST_LISTED
from game.web.shared_pages import shared_page


@shared_page
def watch(request: HttpRequest) -> HttpResponse:
    return render(request, "watching/lobby.html", {"boards": MOST_LISTED})


@shared_page
def tv(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("player")
    context = {"bare": request.GET.get("bare") == "1", "player": name and get_player(name)}
    return render(request, "watching/tv.html", context)
