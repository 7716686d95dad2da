"""Studying a game: its analysis, a line that would have won, and trying again."""

from django.utils.translation import gettext as _

from game.advisor import jobs
from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.models import Game, Kind
from game.refusals import Code, Refusal
from game.runtime.limits import Pacer
from game.schemas.advice import Analysis, Solution
from game.selectors.analysis import progress_at, shown_game, transcript_of
from game.selectors.viewers import Viewer
from game.services.games import reuse_or_deal

_pacer = Pacer(per_second=10, waiting=10)


def analyse_game(*, game_id: str) -> Analysis:
    _pacer.enter()
    return Analysis.of(ask(Priority.STUDY, jobs.analysis, *transcript_of(shown_game(game_id))))


def solve_game(*, game_id: str, version: int) -> Solution:
    _pacer.enter()
    position = progress_at(shown_game(game_id), version).position
    return Solution.of(version, ask(Priority.STUDY, jobs.winning_steps, position))


def deal_is_winnable(*, seed: str) -> bool:
    return ask(Priority.STUDY, jobs.deal_is_winnable, seed)


def start_practice(*, viewer: Viewer, game_id: str, version: int) -> tuple[Game, bool]:
    """An unranked game that begins at one version of another, and whether it is new."""
    game = shown_game(game_id)
    progress = progress_at(game, version)
    if progress.position.is_over:
        raise Refusal(Code.ILLEGAL, _("The game was over by then. Choose an earlier move."))
    return reuse_or_deal(
        viewer=viewer,
        kind=Kind.PRACTICE,
        new_seed=lambda: game.seed,
        seed=game.seed,
        opening=progress.line,
    )


def store_accuracy(*, game_id: str, accuracy: float | None) -> None:
    Game.objects.filter(pk=game_id).update(accuracy=accuracy, to_analyse=False)
