"""Profiles, and finding them."""

from zlib import crc32

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from game import refusals
from game.accounts.selectors import MOST_FOUND, find_players, followed_by, get_player
from game.core.viewers import Viewer, session_viewer
from game.daily.selectors import streaks
from game.engine.cards import DECK, is_face
from game.leaderboards import skill
from game.leaderboards.selectors import latest_results
from game.play.selectors import unfinished_games
from game.puzzles import selectors as puzzles
from game.site import charts, profile as players
from game.watching.lobby import game_to_watch
from game.web.pages import personal_page
from game.web.queries import Page, one_page, read_query

FOLLOWED_PAGE = 50
_PORTRAITS = [card for card in DECK if is_face(card)]


@personal_page
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, viewer = get_player(name), session_viewer(request)
    page = read_query(request, Page).page
    history, more = players.history(player, viewer, page=page)
    own = viewer.player_id == player.pk
    skills = skill.skill_history(player.pk)
    context = {
        "player": player,
        "portrait": _PORTRAITS[crc32(player.username.encode()) % len(_PORTRAITS)],
        "own": own,
        "followed": followed_by(viewer).filter(pk=player.pk).exists(),
        "record": players.record(player, viewer),
        "relaxed_wins": players.relaxed_wins(player),
        "daily_streaks": streaks(Viewer(player.pk)),
        "live": next(iter(unfinished_games(viewer)), None)
        if own
        else game_to_watch(player, viewer),
        "scores": charts.score_chart(players.recent_scores(player, viewer)),
        "ratings": charts.line_chart(players.recent_ratings(player), unit=25),
        "skill": skills[-1][1] if skills else None,
        "waiting": skill.games_waiting(viewer) if own else 0,
        "skills": charts.line_chart(skills, unit=1, top=100),
        "habits": skill.habits(player.pk) if own else [],
        "solver": puzzles.solver(Viewer(player.pk)),
        "duel": players.head_to_head(player, viewer),
        "history": history,
        "page": page,
        "more": more,
    }
    return render(request, "site/profile.html", context)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:100]
    viewer, page = session_viewer(request), read_query(request, Page).page
    follows, more = ([], False) if query else one_page(followed_by(viewer), page, FOLLOWED_PAGE)
    context = {
        "query": query,
        "found": find_players(query),
        "most": MOST_FOUND,
        "followed": follows,
        "page": page,
        "more": more,
        "latest": [] if query else latest_results(viewer),
    }
    return render(request, "site/players.html", context)


@require_safe
def win(request: HttpRequest, name: str, time_ms: int) -> HttpResponse:
    """From a best time to its replay. Looking it up on the click keeps the tables quick.

    A win in a race by link only has no replay for strangers, so that leads to the profile.
    """
    if (game := players.win_in(get_player(name), time_ms)) is None:
        raise refusals.no_such_game()
    return redirect("game", game.id) if game.mode.is_listed(game) else redirect("player", name)
