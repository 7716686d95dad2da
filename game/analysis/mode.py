"""Practice: trying again from a position in a game that is over."""

from django.utils.translation import pgettext_lazy

from game.engine import Rules
from game.play.mode import Mode, register
from game.play.page_options import PageOptions


@register
class Practice(Mode):
    kind = "practice"
    label = pgettext_lazy("kind of game", "Practice")
    requestable = sealed = ranked = on_record = False
    rules = (Rules.CLASSIC, Rules.LIVES)
    page = PageOptions(starts_from_position=True)
