"""A player's profile, and finding players."""

from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from game.accounts import selectors
from game.core.days import today
from game.core.viewers import STRANGER, Viewer, session_viewer
from game.daily.selectors import runs_of, streaks
from game.leaderboards import skill
from game.models import Game, Player
from game.play.selectors import unfinished_games
from game.play.visibility import keys_to_games_of
from game.profiles import charts, selectors as profile
from game.profiles.days import days_played, month_of
from game.profiles.figures import LEADING, Streak, figures_of, streak_figure
from game.profiles.trophies import TROPHIES, trophies_of
from game.puzzles.selectors import solver_stats
from game.refusals import no_such_game
from game.watching.lobby import game_to_watch
from game.web.pages import personal_page
from game.web.queries import Page, one_page, read_query
from game.web.shared_pages import shared_page

FOLLOWED_PAGE = 50


@shared_page
def player_profile(request: HttpRequest, name: str) -> HttpResponse:
    player, viewer = selectors.get_player(name), session_viewer(request)
    page, own = read_query(request, Page).page, viewer.player_id == player.pk
    keys = [] if own else sorted(keys_to_games_of(player.pk, viewer))
    context = {
        "player": player,
        "own": own,
        "page": page,
        "live": _game_to_open(player, viewer),
        "followed": not own and selectors.followed_by(viewer).filter(pk=player.pk).exists(),
        "duel": profile.head_to_head(player, viewer),
        # The template calls it, unless it has kept that part from a reader with the same keys.
        "story": partial(_story, request, player, viewer if own or keys else STRANGER, page),
        "keys": keys,
        "kept_for": 0 if own else settings.KINGSITE_CACHE_SECONDS,
    }
    return render(request, "profiles/profile.html", context)


def _game_to_open(player: Player, viewer: Viewer) -> Game | None:
    if viewer.player_id == player.pk:
        return next(iter(unfinished_games(viewer)), None)
    return game_to_watch(player, viewer)


def _story(request: HttpRequest, player: Player, viewer: Viewer, page: int) -> dict[str, object]:
    """What the player has played and achieved."""
    own = viewer.player_id == player.pk
    history, more = profile.history(player, viewer, page=page)
    hosted, hosted_more = profile.hosted_parties(player, page=page) if own else ([], False)
    days = days_played(Viewer(player.pk))
    return {
        "month": month_of(days, request.GET.get("month")) if own and days else None,
        "today": today(),
        "level": skill.level_of(player.pk),
        "skills": charts.line_chart(skill.skill_history(player.pk), unit=1, top=100),
        "scores": charts.score_chart(profile.recent_scores(player, viewer)),
        "waiting": skill.games_waiting(viewer) if own else 0,
        "habits": skill.habits(player.pk) if own else [],
        "history": history,
        "hosted": hosted,
        "more": more or hosted_more,
        **_achievements(player, viewer, Streak(*runs_of(list(days)))),
    }


def _achievements(player: Player, viewer: Viewer, days: Streak) -> dict[str, object]:
    """The figures and trophies. Others are not told on which days someone plays by themselves."""
    own, record = viewer.player_id == player.pk, profile.record(player, viewer)
    pastimes, ratings = profile.pastimes(player, viewer), profile.recent_ratings(player)
    solver = solver_stats(Viewer(player.pk))
    daily = Streak(*streaks(Viewer(player.pk)))
    streak = streak_figure(daily=daily, days=days if own else Streak(0, 0))
    figures = figures_of(
        record, pastimes, rating=player.rating, races=len(ratings), solver=solver, streak=streak
    )
    trophies = trophies_of(
        player, viewer, days_in_a_row=days.best, puzzles_in_a_row=solver.best_streak
    )
    return {
        "record": record,
        "figures": figures[:LEADING],
        "more_figures": figures[LEADING:],
        "ratings": charts.line_chart(ratings, unit=25),
        "trophies": trophies,
        "to_win": [trophy for trophy in TROPHIES if own and trophy not in trophies],
    }


@personal_page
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
