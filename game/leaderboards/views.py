"""The leaderboards' page, and a deal's page with its own leaderboard."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from game.core.membership import clubs_of
from game.core.viewers import session_viewer
from game.engine import Rules, skill
from game.features import MODES
from game.leaderboards import selectors
from game.leaderboards.schemas import Choice
from game.leaderboards.skill import games_waiting
from game.models import Standing
from game.play.selectors import has_played, last_ranked_kind, unfinished_games
from game.play.starting import checked_seed
from game.web.queries import Paging, read_query

_ORDERS = {"wins": _("Most wins"), "average": _("Best average"), "fastest": _("Fastest win")}
_PERIODS = {"day": _("Today"), "week": _("This week"), "all": _("All time")}


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    """Ranks by skill, unless the query asks for the races' ratings or for results."""
    viewer, choice = session_viewer(request), read_query(request, Choice)
    asked = choice.model_fields_set - Paging.model_fields.keys()
    context: dict[str, object] = {"latest": selectors.latest_results(viewer, bots=choice.bots)}
    if not asked:
        template, skills = "skill", selectors.skill_leaderboard(viewer, choice)
        missing = skill.GAMES_FOR_RANK - (skills.me.games if skills.me else 0)
        context |= {"leaderboard": skills, "games": skill.GAMES, "missing": max(0, missing)}
        context["waiting"] = games_waiting(viewer)
    elif asked == {"kind"} and (ratings := MODES[choice.kind].ratings(viewer, choice)):
        template, context["leaderboard"] = "ratings", ratings
    else:
        template = "results"
        if "kind" not in asked and (kind := last_ranked_kind(viewer)):
            choice = choice.model_copy(update={"kind": kind})
        context |= {
            "kinds": {kind: mode.label for kind, mode in MODES.items() if mode.ranked},
            "has_lives": Rules.LIVES in MODES[choice.kind].rules,
            "orders": _ORDERS,
            "periods": _PERIODS,
            "leaderboard": selectors.leaderboard(viewer, choice),
            "games_for_average": Standing.GAMES_FOR_AVERAGE,
        }
    context |= {"choice": choice, "tab": template, "clubs": clubs_of(viewer)}
    return render(request, f"leaderboards/{template}.html", context)


@require_safe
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
