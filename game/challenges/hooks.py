"""Challenges need hooks, because a game of any kind can be the answer to one."""

from typing import Any

from django.db.models import Q

from game.challenges.services import notify_of_answer
from game.core.hooks import BaseHooks
from game.core.viewers import Viewer
from game.models import Answer, Game, Player


class Hooks(BaseHooks):
    def at_result(self, game: Game) -> None:
        notify_of_answer(game, Q(answers__game=game))

    def game_page(self, game: Game, viewer: Viewer) -> dict[str, Any]:
        answers = game.answering.select_related("challenge__player").order_by("-pk")
        latest = answers.first() if viewer.plays(game) else None
        return {"challenge": latest and latest.challenge}

    def export(self, player: Player) -> dict[str, object]:
        answers = Answer.objects.filter(game__player=player).values("game", "challenge")
        return {"answers": list(answers)}
