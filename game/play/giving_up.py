"""The page that asks before a button gives up one game for another."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import is_valid_path, reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game import refusals
from game.core.viewers import session_viewer
from game.play.selectors import get_game
from game.play.starting import WouldGiveUp

_View = Callable[..., HttpResponse]

#: The fields of a button's form that are passed on through the question.
_FIELDS = ("kind", "seed", "rules", "version", "advisor", "listed", "give_up")
_asking: set[str] = set()


def asks_before_giving_up(view: _View) -> _View:
    """For a view that can start a game. It gets its viewer as the second argument."""
    _asking.add(view.__qualname__)

    @wraps(view)
    def asking(request: HttpRequest, **arguments: Any) -> HttpResponse:
        agreed = frozenset(request.POST.getlist("give_up"))
        try:
            return view(request, replace(session_viewer(request), gives_up=agreed), **arguments)
        except WouldGiveUp as objection:
            # The question has its own address, so that Back and reloading send no form.
            query = [("to", request.path), *_fields(request.POST)]
            return redirect(reverse("give_up", args=[objection.game.id], query=query))

    return asking


@require_safe
@cache_control(private=True, no_store=True)
def question(request: HttpRequest, game_id: str) -> HttpResponse:
    game, target = get_game(game_id), request.GET.get("to", "")
    match = is_valid_path(target)
    if not match or match.func.__qualname__ not in _asking:
        raise refusals.no_such_address()
    if game.outcome or not session_viewer(request).plays(game):
        return redirect("game", game.id)
    fields = [*_fields(request.GET), ("give_up", game.id)]
    return render(request, "play/give_up.html", {"game": game, "target": target, "fields": fields})


def _fields(form: QueryDict) -> list[tuple[str, str]]:
    return [(name, value) for name in _FIELDS for value in form.getlist(name)]
