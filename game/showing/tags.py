"""What a game's page says of its picture."""

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.translation import get_language

from game.models import Game
from game.play.visibility import is_guarded, spectator_version

register = template.Library()


@register.simple_tag
def picture_of(game: Game) -> dict[str, object] | None:
    """None if a stranger may not get it."""
    if settings.KINGSITE_PRIVATE or is_guarded(game):
        return None
    version = spectator_version(game)
    # Messengers keep a picture by its address, so each version has another.
    query = {"language": get_language(), "v": version.number}
    path = reverse("picture", args=[game.id], query=query)
    return {"path": path, "score": version.progress.position.score}


@register.simple_tag
def can_show_elsewhere() -> bool:
    return not settings.KINGSITE_PRIVATE


@register.filter
def has_hidden_player(game: Game) -> bool:
    """Such a game has a picture without the name, but no frame."""
    return game.player is not None and not game.player.listed


register.filter(is_guarded)
