"""Studying a game: its analysis, a line that would have won, and trying again."""

from django.utils.translation import gettext as _

from game.advisor import jobs
from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.analysis.mode import Practice
from game.analysis.schemas import Analysis, JudgedMove, Solution, SolutionStep, WayBack
from game.analysis.selectors import (
    get_game_to_analyse,
    get_unsealed_game,
    known_to_the_advisor,
    progress_at,
    transcript_of,
)
from game.core.viewers import Viewer
from game.engine import Move, Position
from game.engine.progress import act_of
from game.play.schemas import Last
from game.play.selectors import get_game
from game.play.starting import Started, reuse_or_deal
from game.refusals import Code, Refusal
from game.runtime.limits import Pacer

_pacer = Pacer(per_second=10, waiting=10)


def analyse_game(*, viewer: Viewer, game_id: str) -> Analysis:
    _pacer.enter()
    found = ask(Priority.STUDY, jobs.analysis, transcript_of(get_game_to_analyse(game_id, viewer)))
    moves = [
        JudgedMove.of(each, type=act_of(each.move), cells=each.move.cells, best=each.best.cells)
        for each in found.moves
    ]
    named = {name: getattr(found, name) for name in ("costliest", "fatal_move", "first_life")}
    numbers = {name: move and move.number for name, move in named.items()}
    return Analysis.of(found, moves=moves, **numbers)


def solve_game(*, game_id: str, version: int) -> Solution:
    _pacer.enter()
    position = progress_at(get_unsealed_game(game_id), version).position
    line = ask(Priority.STUDY, jobs.winning_steps, position)
    return Solution(version=version, steps=None if line is None else [_step(*s) for s in line])


def _step(move: Move, after: Position) -> SolutionStep:
    last, legal = Last.of(move, type=act_of(move)), [each.cells for each in after.legal_moves]
    return SolutionStep.of(after, last=last, stock=len(after.stock), legal=legal)


def find_way_back(*, viewer: Viewer, game_id: str) -> WayBack:
    game = get_game(game_id)
    _pacer.enter()
    undos = game.mode.undos_to_win(game) if viewer.plays(game) else None
    if undos is None:
        raise Refusal(Code.FORBIDDEN, _("Only the player of a relaxed game is told the way back."))
    return WayBack(version=game.version, undos=undos)


def start_practice(*, viewer: Viewer, game_id: str, version: int) -> Started:
    """An unranked game that begins at one version of another."""
    game = known_to_the_advisor(get_unsealed_game(game_id))
    progress = progress_at(game, version)
    if progress.position.is_over:
        raise Refusal(Code.ILLEGAL, _("The game was over by then. Choose an earlier move."))
    return reuse_or_deal(
        viewer=viewer,
        mode=Practice(),
        seed=game.seed,
        opening=progress.line,
        rules=progress.position.rules,
    )
