"""The kinds of game that one plays alone."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.urls import reverse, reverse_lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext as _, gettext_lazy, pgettext_lazy

from game.advisor import jobs
from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.core.viewers import Viewer
from game.engine import Rules
from game.engine.coach import dangers
from game.engine.moves import Move
from game.engine.rules import View
from game.models import Game
from game.play.mode import Mode, register
from game.play.offers import keeps_losing
from game.play.page_options import Link, PageOptions
from game.play.seeds import FOR_BEGINNERS, take_fair_seed
from game.play.starting import GameOptions, Started, checked_seed, reuse_or_deal


@register
class Shuffled(Mode):
    kind = "random"
    label = pgettext_lazy("kind of game", "Shuffled")
    deals_anew = offered_at_home = True

    def page_context(self, game: Game, viewer: Viewer) -> dict[str, Any]:
        return {"keeps_losing": keeps_losing(viewer, game)}


@register
class ChosenDeal(Mode):
    """The deal that a typed seed names. Each such deal has a leaderboard of its own."""

    kind = "seed"
    label = pgettext_lazy("kind of game", "Chosen deal")
    takes_seed = True
    sealed = False
    start_page = Link(
        gettext_lazy("Choose a deal"), format_lazy("{}?choose#choose", reverse_lazy("ways"))
    )

    def start(self, viewer: Viewer, options: GameOptions) -> Started:
        return reuse_or_deal(viewer=viewer, mode=self, seed=checked_seed(options.seed or ""))

    def ranked_among(self, game: Game) -> Q:
        return Q(seed=game.seed)

    def leaderboard_url(self, game: Game, **query: str) -> str:
        return reverse("deal", args=[game.seed], query=query)

    def heading(self, game: Game) -> str:
        return _("Deal %(seed)s") % {"seed": game.seed} if game.shown else str(self.label)


@register
class FairDeal(Mode):
    """A deal that the advisor wins without seeing the stock."""

    kind = "fair"
    label = pgettext_lazy("kind of game", "Fair deal")
    deals_anew = offered_at_home = True
    leads_to = "daily"
    invitation = gettext_lazy("Try it against the clock")

    def new_seed(self, viewer: Viewer, rules: Rules) -> str:
        return take_fair_seed()


@register
class Relaxed(Mode):
    """A deal that a beginner wins. Help is free, and a loss can be undone.

    Its seed is shown from the start, so that a browser can play it without the server.
    """

    kind = "relaxed"
    label = pgettext_lazy("kind of game", "Relaxed")
    rules = tuple(Rules)
    takes_seed = names_rules = free_help = can_invite = True
    loss_is_final = False
    idle_limit = timedelta(days=30)
    sealed = listed = ranked = on_record = False
    deals_anew = offered_at_home = True
    leads_to = "fair"
    template = "play/relaxed_game.html"
    page = PageOptions(timed=False, shows_accuracy=False)

    def new_seed(self, viewer: Viewer, rules: Rules) -> str:
        return take_fair_seed(FOR_BEGINNERS[rules])

    def lingering_games(self) -> Q:
        """One that is stuck goes on with an undo."""
        return Q(kind=self.kind, outcome="")

    def hint(self, game: Game) -> jobs.Hint:
        """It looks at the stock, and so never leads to a loss."""
        return ask(Priority.PLAY, jobs.hint_knowing_the_stock, game.position)

    def warnings(self, view: View) -> dict[Move, str]:
        return dangers(view)

    def undos_to_win(self, game: Game) -> int:
        played = game.seed, Rules(game.rules), game.progress.line
        return ask(Priority.PLAY, jobs.moves_too_many, *played)
