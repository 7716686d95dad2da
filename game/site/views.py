"""The home page, the rules, the legal pages, and the files for search engines."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import resolve, reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from game.accounts import selectors
from game.challenges.selectors import answered_lately
from game.core.days import today
from game.core.membership import clubs_of
from game.core.viewers import session_viewer
from game.daily.selectors import day_for
from game.models import Text
from game.parties.links import link_to_own_party
from game.play import offers
from game.play.rows import playing_now
from game.play.selectors import game_to_return_to, unfinished_games
from game.refusals import no_such_address
from game.site.texts import texts
from game.web.shared_pages import shared_page

_IN_SITEMAP = ("home", "ways", "daily", "friends", "watch", "leaderboard", "puzzles")
#: These pages also have a URL for each language.
_TRANSLATED = ("rules", "strategy")


@shared_page
def home(request: HttpRequest) -> HttpResponse:
    viewer = session_viewer(request)
    usual = offers.as_last_time(viewer)
    party, games = link_to_own_party(viewer), unfinished_games(viewer)
    context: dict[str, object] = {
        "party": party,
        "in_progress": [game for game in games if not (party and game.party_id == party.id)],
        "day": day_for(viewer, today()),
        "challenges": answered_lately(viewer),
        "offer": usual or offers.FIRST,
        "is_new": usual is None,
    }
    if viewer.player_id and (clubs_of(viewer)[:1] or selectors.followed_by(viewer).exists()):
        people = selectors.followed_or_clubmates(viewer.player_id)
        context |= {"knows_people": True, "playing": playing_now(viewer, people)}
    return render(request, "site/home.html", context)


@shared_page
def ways(request: HttpRequest) -> HttpResponse:
    """A relaxed game keeps its rules if the viewer's last game was one too."""
    last = offers.as_last_time(session_viewer(request))
    offer = last if last and last.kind == offers.FIRST.kind else offers.FIRST
    return render(request, "site/new_game.html", {"offer": offer})


@shared_page
def rules(request: HttpRequest) -> HttpResponse:
    """Links back to the game that the visitor came from or has open, or else offers a new one."""
    viewer, game_id = session_viewer(request), request.GET.get("game", "")
    game = game_to_return_to(viewer, came_from=game_id)
    context = {
        "game": game,
        "plays": game and viewer.plays(game),
        "offer": offers.as_last_time(viewer) or offers.FIRST,
    }
    return render(request, "site/rules.html", context)


@shared_page
def legal(request: HttpRequest, kind: str) -> HttpResponse:
    if (text := texts(whole=kind).get(kind)) is None:
        raise no_such_address()
    return render(request, "site/legal.html", {"heading": Text.Kind(kind).label, "text": text})


@shared_page
def in_language(request: HttpRequest, language: str, page: str) -> HttpResponse:
    with translation.override(language):
        response: HttpResponse = resolve(reverse(page)).func(request)
    response.headers["Content-Language"] = language
    return response


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    context = {"private": settings.KINGSITE_PRIVATE}
    return render(request, "site/robots.txt", context, content_type="text/plain")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    written = texts()
    paths = [
        *map(reverse, _IN_SITEMAP),
        *(reverse("legal", args=[kind]) for kind in Text.LEGAL if kind in written),
        *(
            reverse("in_language", args=[language, page])
            for page in _TRANSLATED
            for language, _name in settings.LANGUAGES
        ),
    ]
    return render(request, "site/sitemap.xml", {"paths": paths}, content_type="application/xml")
