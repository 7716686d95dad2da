"""A game on one of a tournament's deals."""

from datetime import timedelta
from typing import Any

from django.db.models import Q, Value
from django.db.models.functions import Concat
from django.utils import timezone
from django.utils.translation import gettext as _, gettext_lazy, pgettext_lazy

from game.core.viewers import Viewer
from game.engine import Rules
from game.models import Entrant, Game
from game.models.notation import write_score
from game.play.mode import NO_GAMES, Mode, register
from game.play.page_options import PageOptions
from game.refusals import Code, Refusal


@register
class TournamentGame(Mode):
    kind = "tournament"
    label = pgettext_lazy("kind of game", "Tournament")
    requestable = False
    shares_deal = True
    rules = (Rules.LIVES, Rules.CLASSIC)
    idle_limit = timedelta(days=15)
    # Otherwise a deal's leaderboard and the lobby would show who is in a club.
    ranked = listed = False
    template = "tournaments/game.html"
    page = PageOptions(
        reactions_need="result",
        analysis_opens=gettext_lazy("The analysis opens when the tournament is over."),
    )

    def replaced_games(self) -> Q:
        return NO_GAMES

    def at_result(self, game: Game) -> None:
        """Appends the score. Entrants have one open game at a time, so results come in order."""
        Entrant.objects.filter(tournament=game.tournament_id, player=game.player_id).update(
            scores=Concat("scores", Value(write_score(game.score, game.lives))),
            changed_at=timezone.now(),
            **({"bot": True} if game.bot else {}),
        )

    def strike_result(self, game: Game) -> None:
        """The deal then counts as not played."""
        for entrant in Entrant.objects.filter(tournament=game.tournament_id, player=game.player_id):
            at = entrant.tournament.seeds.index(game.seed)
            entrant.scores = entrant.scores[:at] + write_score(None) + entrant.scores[at + 1 :]
            entrant.changed_at = timezone.now()
            entrant.save()

    def locks_others_out(self, game: Game) -> bool:
        return not game.shown

    def locked(self, game: Game) -> Refusal:
        message = _(
            "Until its tournament is over, this game is for those who have played its deal."
        )
        return Refusal(Code.FORBIDDEN, message)

    def page_context(self, game: Game, viewer: Viewer) -> dict[str, Any]:
        tournament = game.tournament
        assert tournament
        others = tournament.games.filter(player=game.player_id).exclude(pk=game.pk)
        plays_on = viewer.plays(game) and not tournament.shown
        return {
            "tournament": tournament,
            "deal": tournament.seeds.index(game.seed) + 1,
            "has_next_deal": plays_on and others.exclude(outcome="").count() < tournament.deals - 1,
        }
