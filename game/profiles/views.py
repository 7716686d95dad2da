"""A player's profile, and finding players."""

from zlib import crc32

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from game.accounts import selectors
from game.core.viewers import Viewer, session_viewer
from game.daily.selectors import streaks
from game.engine.cards import DECK, is_face
from game.leaderboards import skill
from game.leaderboards.selectors import latest_results
from game.play.selectors import unfinished_games
from game.profiles import charts, selectors as profile
from game.puzzles.selectors import solver_stats
from game.refusals import no_such_game
from game.watching.lobby import game_to_watch
from game.web.pages import personal_page
from game.web.queries import Page, one_page, read_query

FOLLOWED_PAGE = 50
_PORTRAITS = [card for card in DECK if is_face(card)]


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
    return render(request, "profiles/profile.html", context)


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
    return render(request, "profiles/players.html", context)


@require_safe
def win(request: HttpRequest, name: str, time_ms: int) -> HttpResponse:
    """Leads from a best time to its replay. Looking it up only now keeps the leaderboards fast.

    Strangers cannot see a race that is by link only, so a win in one leads to the profile.
    """
    if (game := profile.win_in(selectors.get_player(name), time_ms)) is None:
        raise no_such_game()
    return redirect("game", game.id) if game.mode.is_listed(game) else redirect("player", name)
