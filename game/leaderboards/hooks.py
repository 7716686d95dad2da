"""Keeping the leaderboards up to date, and cleaning up, exporting and verifying them."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain
from typing import Any

from django.db.models import Model
from django.utils import timezone

from game.advisor import jobs
from game.analysis.selectors import transcript_of
from game.core.hooks import BaseHooks, Rows, Tasks
from game.leaderboards.reviews import expected_skill, review_games, review_of
from game.leaderboards.selectors import kept_periods
from game.leaderboards.services import add_result, expected_rows
from game.models import Game, Player, Review, Skill, Standing
from game.models.games import on_record
from game.play.verify import game_faults
from game.runtime.timers import every


class Hooks(BaseHooks):
    def clean_up(self, now: datetime) -> Rows:
        yield Standing.objects.exclude(period__in=kept_periods(now))

    def background(self) -> Tasks:
        yield every(1, review_games)

    def at_result(self, game: Game) -> None:
        add_result(game=game)

    def export(self, player: Player) -> dict[str, object]:
        skill = Skill.objects.filter(player=player).values_list("value", flat=True)
        return {"skill": skill.first()}

    def verify(self) -> Iterable[str]:
        reviewed = Game.objects.filter(on_record(), played=True, player__isnull=False)
        for game in reviewed.exclude(outcome="").iterator():
            if not any(game_faults(game)):
                yield from (f"game {game.id}: {fault}" for fault in _review_faults(game))
        for player in Player.objects.iterator():
            for fault in chain(_result_faults(player), _skill_faults(player)):
                yield f"player {player.name}: {fault}"


def _review_faults(game: Game) -> Iterator[str]:
    stored = _contents(Review.objects.filter(game=game))
    if game.to_analyse:
        if stored and not game.shown:
            yield "it has a review, but its seed is sealed"
    elif stored != _contents([review_of(game, jobs.findings(transcript_of(game)))]):
        yield "its review differs from a new one"


def _result_faults(player: Player) -> Iterator[str]:
    entries, standings = expected_rows(player=player)
    if _contents(player.entries.all()) != _contents(entries):
        yield "the results on the leaderboards differ from a recount"
    periods = kept_periods(timezone.now())
    expected = _contents(row for row in standings if row.period in periods)
    if _contents(player.standings.filter(period__in=periods)) != expected:
        yield "the totals on the leaderboards differ from a recount"


def _skill_faults(player: Player) -> Iterator[str]:
    expected = filter(None, [expected_skill(player_id=player.pk)])
    if _contents(Skill.objects.filter(player=player)) != _contents(expected):
        yield "the skill differs from a recount"


def _contents(rows: Iterable[Model]) -> list[list[Any]]:
    """The rows' values, sorted for comparing, without the fields that a recount cannot give."""
    contents = [
        [
            getattr(row, field.attname)
            for field in row._meta.concrete_fields
            if not (field.generated or field.auto_created or field.name == "changed_at")
        ]
        for row in rows
    ]
    return sorted(contents, key=str)
