from collections.abc import Iterable

from django import template
from django.utils.html import json_script

from game.models import Game
from game.offline.records import record_of
from game.play.solo_modes import Relaxed

register = template.Library()


@register.simple_tag
def open_relaxed_games(games: Iterable[Game]) -> str:
    """Hands those of the viewer's unfinished games to the browser that it can play by itself."""
    relaxed = [game for game in games if game.kind == Relaxed.kind and not game.outcome]
    return json_script([record_of(game).model_dump() for game in relaxed], "open-games")
