"""Playing a past day's deal."""

from django.utils.translation import gettext as _

from game.analysis.mode import Practice
from game.core.viewers import Viewer
from game.engine import Rules
from game.models import Daily, Game
from game.play.starting import checked_seed, reuse_or_deal, start_game
from game.refusals import Code, Refusal


def practise_past_deal(*, viewer: Viewer, seed: str) -> Game:
    """Starts it under its day's rules. Only under the classic ones is that a chosen deal."""
    daily = Daily.objects.filter(seed=checked_seed(seed), shown=True).first()
    if daily is None:
        raise Refusal(Code.NOT_FOUND, _("No past day had this deal."))
    if daily.rules == Rules.CLASSIC:
        return start_game(viewer=viewer, kind="seed", seed=daily.seed)[0]
    rules = Rules(daily.rules)
    return reuse_or_deal(viewer=viewer, mode=Practice(), seed=daily.seed, rules=rules)[0]
