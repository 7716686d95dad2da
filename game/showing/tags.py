"""What a game's page says of its picture."""

from django import template
from django.urls import reverse
from django.utils.translation import get_language

from game.models import Game
from game.play.visibility import is_guarded, spectator_version
from game.showing.access import is_shown_elsewhere

register = template.Library()


@register.simple_tag
def picture_of(game: Game) -> dict[str, object] | None:
    """None if a stranger may not get it."""
    if not is_shown_elsewhere(game.player) or is_guarded(game):
        return None
    version = spectator_version(game)
    # Messengers keep a picture by its address, so each version has another.
    query = {"language": get_language(), "v": version.number}
    path = reverse("picture", args=[game.id], query=query)
    return {"path": path, "score": version.progress.position.score}


register.filter(is_shown_elsewhere)
register.filter(is_guarded)
