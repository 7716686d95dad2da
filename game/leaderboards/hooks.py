"""Keeping the leaderboards up to date, and cleaning up, exporting and verifying them."""

from collections.abc import Coroutine, Iterable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from game.core.hooks import BaseHooks
from game.leaderboards import services
from game.leaderboards.reviews import review_games
from game.leaderboards.selectors import kept_periods
from game.leaderboards.verify import leaderboard_faults
from game.models import Game, Player, Skill, Standing
from game.runtime.timers import every


class Hooks(BaseHooks):
    def clean_up(self, now: datetime) -> Iterable[QuerySet[Any]]:
        yield Standing.objects.exclude(period__in=kept_periods(now))

    def background(self) -> Iterable[Coroutine[Any, Any, None]]:
        yield every(1, review_games)

    def at_result(self, game: Game) -> None:
        services.add_result(game=game)

    def export(self, player: Player) -> dict[str, object]:
        skill = Skill.objects.filter(player=player).values_list("value", flat=True)
        return {"skill": skill.first()}

    def verify(self) -> Iterable[str]:
        return leaderboard_faults()
