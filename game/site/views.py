"""The home page, profiles, the rules, the legal pages, and the files for search engines."""

from zlib import crc32

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import resolve, reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from game.accounts import selectors
from game.challenges.selectors import answered_lately
from game.core.days import today
from game.core.membership import clubs_of
from game.core.viewers import Viewer, session_viewer
from game.daily.selectors import day_for, streaks
from game.engine.cards import DECK, is_face
from game.leaderboards import skill
from game.leaderboards.selectors import latest_results
from game.models import Text
from game.parties.links import link_to_own_party
from game.play import offers
from game.play.rows import playing_now
from game.play.selectors import game_to_return_to, unfinished_games
from game.puzzles.selectors import solver_stats
from game.refusals import no_such_address, no_such_game
from game.site import charts, profile
from game.site.texts import texts
from game.watching.lobby import game_to_watch
from game.web.pages import personal_page
from game.web.queries import Page, one_page, read_query

FOLLOWED_PAGE = 50
_PORTRAITS = [card for card in DECK if is_face(card)]
_IN_SITEMAP = ("home", "ways", "daily", "puzzles", "tournaments", "races", "leaderboard", "tv")
#: These pages also have a URL for each language.
_TRANSLATED = ("rules", "strategy")


@personal_page
def home(request: HttpRequest) -> HttpResponse:
    viewer = session_viewer(request)
    usual = offers.as_last_time(viewer)
    party, games = link_to_own_party(viewer), unfinished_games(viewer)
    context: dict[str, object] = {
        "party": party,
        "in_progress": [game for game in games if not (party and game.party_id == party.id)],
        "day": day_for(viewer, today()),
        "challenges": answered_lately(viewer),
        "latest": latest_results(viewer, count=5),
        "offer": usual or offers.FIRST,
        "is_new": usual is None,
    }
    if viewer.player_id:
        context |= {
            "clubs": clubs_of(viewer)[:3],
            "playing": playing_now(viewer, selectors.followed_or_clubmates(viewer.player_id)),
        }
    return render(request, "site/home.html", context)


@personal_page
def ways(request: HttpRequest) -> HttpResponse:
    party = link_to_own_party(session_viewer(request))
    return render(request, "site/new_game.html", {"party": party})


@require_safe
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


@personal_page
def player_profile(request: HttpRequest, name: str) -> HttpResponse:
    player, viewer = selectors.get_player(name), session_viewer(request)
    page = read_query(request, Page).page
    history, more = profile.history(player, viewer, page=page)
    own = viewer.player_id == player.pk
    hosted, hosted_more = profile.hosted_parties(player, page=page) if own else ([], False)
    live = next(iter(unfinished_games(viewer)), None) if own else game_to_watch(player, viewer)
    skills = skill.skill_history(player.pk)
    context = {
        "player": player,
        "portrait": _PORTRAITS[crc32(player.username.encode()) % len(_PORTRAITS)],
        "own": own,
        "followed": selectors.followed_by(viewer).filter(pk=player.pk).exists(),
        "record": profile.record(player, viewer),
        "relaxed_wins": profile.relaxed_wins(player),
        "daily_streaks": streaks(Viewer(player.pk)),
        "live": live,
        "scores": charts.score_chart(profile.recent_scores(player, viewer)),
        "ratings": charts.line_chart(profile.recent_ratings(player), unit=25),
        "skill": skills[-1][1] if skills else None,
        "waiting": skill.games_waiting(viewer) if own else 0,
        "skills": charts.line_chart(skills, unit=1, top=100),
        "habits": skill.habits(player.pk) if own else [],
        "solver": solver_stats(Viewer(player.pk)),
        "duel": profile.head_to_head(player, viewer),
        "history": history,
        "hosted": hosted,
        "page": page,
        "more": more or hosted_more,
    }
    return render(request, "site/profile.html", context)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:100]
    viewer, page = session_viewer(request), read_query(request, Page).page
    follows, more = (
        ([], False) if query else one_page(selectors.followed_by(viewer), page, FOLLOWED_PAGE)
    )
    context = {
        "query": query,
        "found": selectors.find_players(query),
        "most": selectors.MOST_FOUND,
        "followed": follows,
        "page": page,
        "more": more,
        "latest": [] if query else latest_results(viewer),
    }
    return render(request, "site/players.html", context)


@require_safe
def win(request: HttpRequest, name: str, time_ms: int) -> HttpResponse:
    """Leads from a best time to its replay. Looking it up only now keeps the leaderboards fast.

    Strangers cannot see a race that is by link only, so a win in one leads to the profile.
    """
    if (game := profile.win_in(selectors.get_player(name), time_ms)) is None:
        raise no_such_game()
    return redirect("game", game.id) if game.mode.is_listed(game) else redirect("player", name)


@require_safe
def legal(request: HttpRequest, kind: str) -> HttpResponse:
    if (text := texts(whole=kind).get(kind)) is None:
        raise no_such_address()
    return render(request, "site/legal.html", {"heading": Text.Kind(kind).label, "text": text})


@require_safe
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
