"""A game that answers a challenge. It has the challenge's deal, rules and opening."""

from django.utils.translation import pgettext_lazy

from game.engine import Rules
from game.play.mode import Mode, register


@register
class Challenge(Mode):
    kind = "challenge"
    label = pgettext_lazy("kind of game", "Challenge")
    requestable = sealed = ranked = listed = False
    rules = tuple(Rules)
    names_rules = True
    template = "challenges/game.html"
