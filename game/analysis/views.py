"""Starting a practice game from a page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from pydantic import Field

from game.analysis.services import start_practice
from game.core.schemas import Schema
from game.core.viewers import Viewer
from game.play.giving_up import asks_before_giving_up
from game.web.queries import read_form
from game.web.viewers import rate_limited_player


class _PracticeForm(Schema):
    version: int = Field(ge=0)


@require_POST
@asks_before_giving_up
def practise(request: HttpRequest, viewer: Viewer, game_id: str) -> HttpResponse:
    version = read_form(request, _PracticeForm).version
    with rate_limited_player(request, viewer) as owner:
        game = start_practice(viewer=owner, game_id=game_id, version=version)[0]
    return redirect("game", game.id)
