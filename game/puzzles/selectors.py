"""Finding puzzles, and what a solver has done so far."""

import random
from itertools import islice

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from game.advisor import jobs
from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.core.days import today
from game.core.viewers import Viewer
from game.engine.puzzles import Puzzle, shipped
from game.engine.skill import Mistake
from game.leaderboards.skill import recent_mistakes
from game.models import Attempt, PuzzleRating, Review
from game.models.ids import is_id
from game.play.states import versions
from game.puzzles.schemas import Question, Solver, Theme
from game.refusals import Code, Refusal

#: The next puzzle is drawn from this many whose ratings are nearest to the goal.
_NEAREST = 12
#: The goal is this far below the solver's rating, so that they get about two in three right.
_EASIER = 150


def attempts_of(viewer: Viewer) -> QuerySet[Attempt]:
    return Attempt.objects.filter(viewer.own_games)


def last_answer(viewer: Viewer) -> Attempt:
    """Without any answer, this is an unsaved `Attempt` with a beginner's rating."""
    return _answers(viewer).order_by("-at", "-pk").first() or Attempt()


def solver_stats(viewer: Viewer) -> Solver:
    last = last_answer(viewer)
    best = _answers(viewer).aggregate(best=Max("streak", default=0))["best"]
    return Solver(rating=round(last.rating), streak=last.streak, best_streak=best)


def get_puzzle(puzzle_id: str) -> Puzzle:
    """A puzzle from the package, or a mistake from a game if the id is "<game>-<version>"."""
    if puzzle_id in shipped():
        return shipped()[puzzle_id]
    game_id = puzzle_id.rpartition("-")[0]
    for review in Review.objects.filter(game=game_id if is_id(game_id) else None):
        for mistake in (Mistake(*each) for each in review.mistakes):
            if _id_of(game_id, mistake) == puzzle_id:
                number = mistake.version
                before, after = islice(versions(review.game), number - 1, number + 1)
                view, move = before.progress.position.view, after.progress.line[-1]
                return ask(Priority.STUDY, jobs.puzzle, puzzle_id, view, move)
    raise Refusal(Code.NOT_FOUND, _("There is no such puzzle."))


def question_for(puzzle: Puzzle, viewer: Viewer) -> Question:
    return Question.of(
        puzzle.view,
        id=puzzle.id,
        legal=[move.cells for move in puzzle.chances],
        rated=puzzle.rating is not None and not _answers(viewer).filter(puzzle=puzzle.id).exists(),
    )


def puzzle_of_the_day() -> str:
    """No puzzle is repeated until all have had their day."""
    return sorted(shipped())[today().toordinal() % len(shipped())]


def next_mistake(viewer: Viewer) -> str:
    """The viewer's newest mistake that they have not yet answered as a puzzle."""
    ids = [_id_of(*each) for each in recent_mistakes(viewer.player_id)] if viewer.player_id else []
    done = set(_answers(viewer).filter(puzzle__in=ids).values_list("puzzle", flat=True))
    for puzzle_id in ids:
        if puzzle_id not in done:
            return puzzle_id
    if viewer.player_id is None:
        raise Refusal(Code.FORBIDDEN, _("With an account, your own mistakes become puzzles."))
    message = _(
        "No mistakes are waiting. They come here once a game has been analysed, "
        "but not from relaxed games or practice."
    )
    raise Refusal(Code.NOT_FOUND, message)


def next_by_rating(viewer: Viewer, rule: Theme | None) -> str:
    """The puzzle still unanswered, or else a new one near the viewer's rating, or else any."""
    puzzles = {key: each for key, each in shipped().items() if rule in (None, each.why["rule"])}
    tried = dict(attempts_of(viewer).order_by("at").values_list("puzzle", "correct"))
    for puzzle_id, correct in tried.items():
        if correct is None and puzzle_id in puzzles:
            return puzzle_id
    ratings = dict(PuzzleRating.objects.values_list("puzzle", "rating"))
    goal = last_answer(viewer).rating - _EASIER
    new = sorted(
        puzzles.keys() - tried.keys() - {puzzle_of_the_day()},
        key=lambda key: abs(ratings.get(key, puzzles[key].rating or 0) - goal),
    )
    return random.choice(new[:_NEAREST] or list(puzzles))


def _answers(viewer: Viewer) -> QuerySet[Attempt]:
    return attempts_of(viewer).exclude(correct=None)


def _id_of(game_id: str, mistake: Mistake) -> str:
    return f"{game_id}-{mistake.version}"
