"""The page that leads to each way of playing with friends."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.challenges.selectors import newest_to_send
from game.core.membership import clubs_of
from game.core.viewers import session_viewer
from game.parties.links import link_to_own_party
from game.play import offers
from game.tournaments.selectors import own_tournaments
from game.web.shared_pages import shared_page


@shared_page
def friends(request: HttpRequest) -> HttpResponse:
    viewer, is_later = session_viewer(request), request.GET.get("when") == "later"
    context = {
        "is_later": is_later,
        "party": link_to_own_party(viewer),
        "last_game": newest_to_send(viewer) if is_later else None,
        "offer": (is_later and offers.as_last_time(viewer)) or offers.FIRST,
        "tournaments": own_tournaments(viewer),
        "clubs": clubs_of(viewer),
    }
    return render(request, "site/friends.html", context)
