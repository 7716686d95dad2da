"""The page that leads to each way of playing with friends."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.core.viewers import session_viewer
from game.parties.links import link_to_own_party
from game.web.pages import personal_page


@personal_page
def friends(request: HttpRequest) -> HttpResponse:
    party = link_to_own_party(session_viewer(request))
    return render(request, "site/friends.html", {"party": party})
