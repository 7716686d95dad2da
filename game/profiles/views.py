"""A player's profile, and finding players."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from game.accounts import selectors
from game.core.days import today
from game.core.viewers import Viewer, session_viewer
from game.daily.selectors import runs_of, streaks
from game.leaderboards import skill
from game.models import Player
from game.play.selectors import unfinished_games
from game.profiles import charts, selectors as profile
from game.profiles.days import days_played, month_of
from game.profiles.figures import LEADING, Streak, figures_of, streak_figure
from game.profiles.trophies import TROPHIES, trophies_of
from game.puzzles.selectors import solver_stats
from game.refusals import no_such_game
from game.watching.lobby import game_to_watch
from game.web.pages import personal_page
from game.web.queries import Page, one_page, read_query

FOLLOWED_PAGE = 50


@personal_page
def player_profile(request: HttpRequest, name: str) -> HttpResponse:
    player, viewer = selectors.get_player(name), session_viewer(request)
    page = read_query(request, Page).page
    history, more = profile.history(player, viewer, page=page)
    own = viewer.player_id == player.pk
    hosted, hosted_more = profile.hosted_parties(player, page=page) if own else ([], False)
    live = next(iter(unfinished_games(viewer)), None) if own else game_to_watch(player, viewer)
    days = days_played(Viewer(player.pk))
    context = {
        "player": player,
        "own": own,
        "followed": selectors.followed_by(viewer).filter(pk=player.pk).exists(),
        "live": live,
        "month": month_of(days, request.GET.get("month")) if own and days else None,
        "today": today(),
        "level": skill.level_of(player.pk),
        "skills": charts.line_chart(skill.skill_history(player.pk), unit=1, top=100),
        "scores": charts.score_chart(profile.recent_scores(player, viewer)),
        "waiting": skill.games_waiting(viewer) if own else 0,
        "habits": skill.habits(player.pk) if own else [],
        "duel": profile.head_to_head(player, viewer),
        "history": history,
        "hosted": hosted,
        "page": page,
        "more": more or hosted_more,
        **_achievements(player, viewer, Streak(*runs_of(list(days)))),
    }
    return render(request, "profiles/profile.html", context)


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
