"""Template tags for the parts of a page that `/ws/lobby/` keeps up to date."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.utils import timezone

from game.core.viewers import session_viewer
from game.engine.cards import CELLS
from game.watching.lobby import lobby_rows
from game.watching.room import live_games_for
from game.web.shared_pages import is_shared

register = template.Library()

#: The page's rows were read up to this many milliseconds before the tag is rendered.
_READING_MS = 500


@register.inclusion_tag("watching/socket.html")
def lobby_socket(*, boards: int = 0, **query: object) -> dict[str, Any]:
    """Opens the page's lobby socket. Elements with an id and `data-live` reload on new results."""
    return {
        "query": urlencode({"boards": boards, **query}),
        "read_at": str(int(timezone.now().timestamp() * 1000) - _READING_MS),
    }


@register.inclusion_tag("watching/boards.html", takes_context=True)
def live_boards(context: template.Context, boards: int) -> dict[str, Any]:
    request = context["request"]
    # A page that is only reloading its leaderboards gets the games from its socket.
    wanted = is_shared(request) or "X-Leaderboards-Only" not in request.headers
    viewer = session_viewer(request)
    games = live_games_for(viewer) if wanted else []
    return {"games": lobby_rows(games[:boards], viewer), "more": len(games[boards:])}


@register.simple_tag
def blank_state() -> dict[str, Any]:
    """For a board that a script fills."""
    return {"board": [None] * len(CELLS)}
