"""The leaderboards' page, and a deal's page with its own leaderboard."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from game.core.days import today
from game.core.membership import clubs_of
from game.core.viewers import Viewer, session_viewer
from game.engine import Rules, skill
from game.features import MODES
from game.leaderboards import selectors
from game.leaderboards.schemas import Choice
from game.leaderboards.skill import games_waiting
from game.models import Standing
from game.play.selectors import has_played, last_ranked_kind, unfinished_games
from game.play.starting import checked_seed
from game.web.queries import Paging, read_query
from game.web.shared_pages import shared_page

_ORDERS = {"wins": _("Most wins"), "average": _("Best average"), "fastest": _("Fastest win")}
#: These two are of all time, and of no one kind of game.
_RATINGS = {"skill": _("Skill"), "rating": _("Race rating")}
_PERIODS = {"day": _("Today"), "week": _("This week"), "all": _("All time")}
_FILTERS = {"kind", "by", "period"}


@shared_page
def leaderboard(request: HttpRequest) -> HttpResponse:
    viewer, query = session_viewer(request), _spelled_out(request.GET)
    paging = read_query(request, Paging)
    if (by := query.get("by", "")) in _RATINGS:
        context = _skills(viewer, paging) if by == "skill" else _ratings(viewer, paging)
    else:
        kind = query.get("kind") or _usual_kind(viewer, is_a_tab="by" not in query)
        unsaid = {"kind": kind, "period": query.get("period", "all")}
        choice = read_query(request, Choice).model_copy(update=unsaid)
        by, context = choice.by, _results(viewer, choice)
    context |= {
        "by": by,
        "paging": paging,
        "whole_query": query,
        "clubs": clubs_of(viewer),
        "kinds": {kind: mode.label for kind, mode in MODES.items() if mode.ranked},
        "orders": _ORDERS | _RATINGS,
        "periods": _PERIODS,
    }
    return render(request, f"leaderboards/{by if by in _RATINGS else 'results'}.html", context)


def _spelled_out(asked: QueryDict) -> QueryDict:
    """The query with what it leaves unsaid, so that the page's links stay on its leaderboard."""
    query = QueryDict(mutable=True)
    query.update({key: value for key in asked if (value := asked.get(key))})
    filters = _FILTERS & query.keys()
    if filters == {"kind"} and query["kind"] == "race":
        query["by"] = "rating"
    elif not filters and query.keys() & Paging.model_fields.keys():
        query["by"] = "skill"
    elif not filters:
        query["period"] = "day"
    return query


def _usual_kind(viewer: Viewer, *, is_a_tab: bool) -> str:
    """What the viewer played last. The tabs stay with the kinds that the home page offers."""
    kind = last_ranked_kind(viewer)
    return kind if kind and (MODES[kind].offered_at_home or not is_a_tab) else "daily"


def _skills(viewer: Viewer, paging: Paging) -> dict[str, object]:
    skills = selectors.skill_leaderboard(viewer, paging)
    missing = skill.GAMES_FOR_RANK - (skills.me.games if skills.me else 0)
    return {"leaderboard": skills, "missing": max(0, missing), "waiting": games_waiting(viewer)}


def _ratings(viewer: Viewer, paging: Paging) -> dict[str, object]:
    return {"leaderboard": MODES["race"].ratings(viewer, paging)}


def _results(viewer: Viewer, choice: Choice) -> dict[str, object]:
    mode = MODES[choice.kind]
    context: dict[str, object] = {
        "choice": choice,
        "heading": f"{mode.label} · {_ORDERS[choice.by]}",
        "period": _PERIODS[choice.period],
        "has_lives": Rules.LIVES in mode.rules,
        "games_for_average": Standing.GAMES_FOR_AVERAGE,
    }
    if (choice.kind, choice.by, choice.period) != ("daily", "wins", "day"):
        return context | {"leaderboard": selectors.leaderboard(viewer, choice)}
    # Each player has one game here, so its result says more than a count of wins.
    results = selectors.day_leaderboard(viewer, today(), choice)
    return context | {"heading": mode.label, "leaderboard": results, "is_one_deal": True}


@shared_page
def deal(request: HttpRequest, seed: str) -> HttpResponse:
    if (clean := checked_seed(seed)) != seed:
        return redirect("deal", clean)
    viewer, paging = session_viewer(request), read_query(request, Paging)
    # Sealed games are left out, as offering to resume one here would reveal its seed. So are
    # relaxed games, which are no try at this leaderboard.
    unfinished = [it for it in unfinished_games(viewer) if it.shown and not it.mode.free_help]
    context = {
        "seed": seed,
        "paging": paging,
        "leaderboard": selectors.deal_leaderboard(viewer, seed, paging),
        "played_before": has_played(viewer, seed),
        "resume": next((game for game in unfinished if game.seed == seed), None),
    }
    return render(request, "leaderboards/deal.html", context)
