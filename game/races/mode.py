"""A racer's game. Others see it only as far as the slowest racer who is still playing has got."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.urls import reverse_lazy
from django.utils.translation import gettext as _, gettext_lazy, pgettext_lazy

from game.core.schemas import Schema
from game.core.viewers import Viewer
from game.engine import Rules
from game.engine.progress import Act
from game.models import Game, Race
from game.play.mode import Mode, register
from game.play.page_options import Link, PageOptions
from game.races import referee
from game.races.ratings import rating_leaderboard
from game.races.room import RaceRoom
from game.races.selectors import horizon_of, race_state
from game.races.tags import racer_name
from game.web.queries import Paging
from game.web.sockets import Consumer


@register
class RaceGame(Mode):
    kind = "race"
    label = pgettext_lazy("kind of game", "Race")
    requestable = False
    shares_deal = True
    rules = (Rules.LIVES, Rules.CLASSIC)
    idle_limit = timedelta(minutes=1)
    start_page = Link(gettext_lazy("Find a race"), reverse_lazy("races"))
    template = "races/game.html"
    page = PageOptions(
        clock_starts_at_deal=True,
        # A racer who gets stuck can still win the race.
        lost_label=gettext_lazy("Stuck"),
        nameless_player=gettext_lazy("Deleted account"),
        reactions_need="seed",
        live_odds=False,
        analysis_opens=gettext_lazy("The analysis opens when the race is over."),
    )

    def extends_deadline(self, act: Act) -> bool:
        return act in (Act.PLACE, Act.REMOVE)

    def after_action(self, game: Game) -> None:
        if game.has_new_result:
            referee.finish_if_decided(str(game.race_id))

    def is_listed(self, game: Game) -> bool:
        return _race_of(game).listed

    def unlisted_games(self) -> Q:
        return Q(race__listed=False)

    def lingering_games(self) -> Q:
        """A board that left the lobby before the race is over would give its result away."""
        return Q(kind=self.kind, shown=False)

    def holds_back(self, game: Game) -> bool:
        return not game.shown

    def horizon(self, game: Game) -> int:
        if _race_of(game).horizon is None:
            self.read_horizons([game])
        return _race_of(game).horizon or 0

    def read_horizons(self, games: list[Game]) -> None:
        seen = defaultdict(list)
        going_on = Game.objects.filter(race__in={game.race_id for game in games}, outcome="")
        for race_id, cards in going_on.values_list("race", "seen"):
            seen[race_id].append(cards)
        for race in map(_race_of, games):
            race.horizon = horizon_of(seen[race.id])

    def other_topics(self, game: Game) -> list[str]:
        return [RaceRoom.topic_of(str(game.race_id))]

    def admit_spectator(self, game: Game, socket: Consumer) -> None:
        """Opens the race's room, which gives the game's room the states that spectators may see."""
        if self.holds_back(game):
            socket.hold(RaceRoom, str(game.race_id)).read_soon()

    def why_rank_was_lost(self, game: Game) -> str:
        return _("the server was down") if _race_of(game).void else _("removed from the club")

    def leaderboard_url(self, game: Game, **query: str) -> str:
        # Without `by`, the page would show the ratings.
        return super().leaderboard_url(game, **query, by="wins")

    def ratings(self, viewer: Viewer, paging: Paging) -> Schema:
        return rating_leaderboard(viewer, paging)

    def name_without_account(self, game: Game) -> str:
        return racer_name(game.racer)

    def page_context(self, game: Game, viewer: Viewer) -> dict[str, Any]:
        return {"race": race_state(str(game.race_id), viewer)}


def _race_of(game: Game) -> Race:
    assert game.race
    return game.race
