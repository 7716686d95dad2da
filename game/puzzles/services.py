"""Choosing puzzles and rating the answers. An answer is rated as a match against the puzzle."""

from django.utils import timezone
from django.utils.translation import gettext as _
from openskill.models import PlackettLuce

from game.core.locks import lock_owner, locking
from game.core.viewers import Viewer
from game.engine.puzzles import Puzzle
from game.models import Attempt, PuzzleRating
from game.puzzles import selectors
from game.puzzles.schemas import MoveChance, Question, Solved, Theme
from game.refusals import Code, Refusal

_MODEL = PlackettLuce(beta=150, tau=8)
_PUZZLE_SIGMA = 150


def next_puzzle(*, viewer: Viewer, theme: Theme | None) -> Question:
    """Asking again gives the same puzzle, until it has been answered."""
    if theme == "daily":
        puzzle_id = selectors.puzzle_of_the_day()
    elif theme == "mistakes":
        puzzle_id = selectors.next_mistake(viewer)
    else:
        with locking():
            lock_owner(viewer)
            puzzle_id = selectors.next_by_rating(viewer, theme)
            _attempt(viewer, puzzle_id)
    return selectors.question_for(selectors.get_puzzle(puzzle_id), viewer)


def answer_puzzle(*, viewer: Viewer, puzzle_id: str, cells: tuple[int, ...]) -> Solved:
    puzzle, cells = selectors.get_puzzle(puzzle_id), tuple(sorted(cells))
    if not (played := next((move for move in puzzle.chances if move.cells == cells), None)):
        raise Refusal(Code.ILLEGAL, _("That is none of this puzzle’s legal moves."))
    best = [move.cells for move in puzzle.best]
    with locking():
        lock_owner(viewer)
        attempt, change = _attempt(viewer, puzzle_id), None
        if attempt.correct is None:
            last = selectors.last_answer(viewer)
            attempt.rating, attempt.sigma, attempt.streak = last.rating, last.sigma, last.streak
            attempt.cells, attempt.correct = cells, cells in best
            attempt.at = max(timezone.now(), last.at)
            if puzzle.rating is not None:
                _rate(attempt, puzzle, viewer)
                change = round(attempt.rating) - round(last.rating)
            attempt.save()
    return Solved.of(
        selectors.solver_stats(viewer),
        correct=cells in best,
        best=best,
        chances=[MoveChance(cells=m.cells, chance=round(p, 4)) for m, p in puzzle.chances.items()],
        why=puzzle.explain(played),
        change=change,
        puzzle_rating=puzzle.rating and round(_rating_of(puzzle).rating),
    )


def _attempt(viewer: Viewer, puzzle_id: str) -> Attempt:
    owner = {"player_id": viewer.player_id, "guest": viewer.guest}
    return selectors.attempts_of(viewer).get_or_create(puzzle=puzzle_id, defaults=owner)[0]


def _rating_of(puzzle: Puzzle) -> PuzzleRating:
    assert puzzle.rating is not None
    known = PuzzleRating.objects.filter(pk=puzzle.id).first()
    return known or PuzzleRating(puzzle.id, puzzle.rating, _PUZZLE_SIGMA)


def _rate(attempt: Attempt, puzzle: Puzzle, viewer: Viewer) -> None:
    stored = _rating_of(puzzle)
    sides = [[_MODEL.rating(side.rating, side.sigma)] for side in (attempt, stored)]
    [solver], [problem] = _MODEL.rate(sides, ranks=[1, 2] if attempt.correct else [2, 1])
    attempt.rating, attempt.sigma = solver.mu, solver.sigma
    attempt.streak = attempt.streak + 1 if attempt.correct else 0
    # Guests and bots do not change a puzzle's rating: anyone can make guests, and a program knows
    # all answers. The row is not locked, so one of two simultaneous updates may be lost.
    if viewer.player_id and not viewer.by_token:
        figures = {"rating": problem.mu, "sigma": problem.sigma}
        PuzzleRating.objects.update_or_create(puzzle=puzzle.id, defaults=figures)
