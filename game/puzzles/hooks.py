"""Cleaning up, claiming, exporting and verifying the answers to puzzles."""

from collections.abc import Iterable
from datetime import datetime

from game.core.hooks import BaseHooks, Rows
from game.core.locks import lock_owner, locking
from game.core.viewers import GUEST_LIFETIME, Viewer
from game.engine.puzzles import shipped
from game.models import Attempt, Player, PuzzleRating


class Hooks(BaseHooks):
    def clean_up(self, now: datetime) -> Rows:
        yield Attempt.objects.filter(player=None, at__lt=now - GUEST_LIFETIME)

    def claim(self, guest: str, player: Player) -> None:
        """A guest's answers are dropped if the account has answers of its own."""
        attempts = Attempt.objects.filter(player=None, guest=guest)
        with locking():
            lock_owner(Viewer(player.pk))
            if not player.attempts.exclude(correct=None).exists():
                player.attempts.all().delete()
                attempts.update(player=player, guest="")
            attempts.delete()

    def export(self, player: Player) -> dict[str, object]:
        answers = player.attempts.exclude(correct=None).order_by("at")
        fields = ("puzzle", "at", "cells", "correct", "rating", "streak")
        return {"puzzles": list(answers.values(*fields))}

    def verify(self) -> Iterable[str]:
        for attempt in Attempt.objects.exclude(correct=None).iterator():
            if puzzle := shipped().get(attempt.puzzle):
                best = [list(move.cells) for move in puzzle.best]
                if attempt.correct != (attempt.cells in best):
                    yield f"puzzle {puzzle.id}: answer {attempt.pk} is marked wrongly"
        for rating in PuzzleRating.objects.exclude(pk__in=shipped()):
            yield f"puzzle {rating.pk}: it has a rating, but is not in the package"
