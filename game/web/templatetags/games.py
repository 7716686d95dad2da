"""Games on pages."""

from django import template
from django.utils.translation import gettext as _

from game.models import Game, Racer
from game.web.templatetags.races import racer_name

register = template.Library()


@register.filter
def player_name(game: Game) -> str:
    """Whose game it is, also if it has no account."""
    if game.player:
        return game.player.name
    if game.guest:
        return _("Guest")
    racer = Racer.objects.filter(game=game).first()
    return racer_name(racer) if racer else _("Deleted account")
