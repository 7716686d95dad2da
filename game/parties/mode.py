"""A game in a party. Its player waits after each turn, until the referee turns the next card."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _, pgettext_lazy

from game.core.viewers import Viewer
from game.engine import Position, Rules
from game.engine.turns import ends_turn
from game.models import Game
from game.parties import referee
from game.play.mode import Mode, register
from game.play.page_options import PageOptions
from game.refusals import Code, Refusal


@register
class PartyGame(Mode):
    kind = "party"
    label = pgettext_lazy("kind of game", "Party")
    requestable = has_help = loss_is_final = result_unlocks = False
    listed = ranked = on_record = False
    shares_deal = True
    rules = (Rules.LIVES,)
    template = "parties/game.html"
    page = PageOptions(timed=False, shows_accuracy=False)

    def must_wait(self, before: Position, after: Position) -> bool:
        return ends_turn(before, after)

    def too_late(self) -> str:
        return _("That turn is over, and the move was made for you. Play the next one.")

    def after_action(self, game: Game) -> None:
        # The referee's own moves are no news: it has let the game go on by now.
        if game.waiting and game.party_id:
            referee.after_move(game.party_id)

    def locks_others_out(self, game: Game) -> bool:
        return not game.shown

    def locked(self, game: Game) -> Refusal:
        return Refusal(Code.FORBIDDEN, _("A game in a party opens once its deal is over."))

    def played_at(self, game: Game) -> str | None:
        return reverse("party", args=[game.party_id]) if game.party_id and not game.shown else None

    def name_without_account(self, game: Game) -> str:
        is_advisor = game.bot and game.moved_at is None
        return _("The advisor") if is_advisor else super().name_without_account(game)

    def page_context(self, game: Game, viewer: Viewer) -> dict[str, Any]:
        """Only its player is led to the party, whose page has the others' names."""
        return {"party_id": game.party_id if viewer.plays(game) else None}
