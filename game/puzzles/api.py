"""API routes for puzzles. A solution is never sent before the player has answered."""

from ninja import Body, Router

from game.puzzles import services
from game.puzzles.schemas import Answer, PuzzleRequest, Question, Solved
from game.puzzles.selectors import get_puzzle, question_for
from game.web.api import Request, answers
from game.web.viewers import ensure_guest

router = Router(tags=["puzzles"])


@router.post("puzzles", response=answers(Question, 400, 404, 429))
def next_puzzle(request: Request, asked: Body[PuzzleRequest] = PuzzleRequest()) -> Question:  # noqa: B008
    """Your next puzzle, or the one that you have not answered yet."""
    with ensure_guest(request, request.auth, plays=False) as solver:
        return services.next_puzzle(viewer=solver, theme=asked.theme)


@router.get("puzzles/{puzzle_id}", response=answers(Question, 404, 429))
def get_question(request: Request, puzzle_id: str) -> Question:
    return question_for(get_puzzle(puzzle_id), request.auth)


@router.post("puzzles/{puzzle_id}/answer", response=answers(Solved, 400, 404, 422, 429))
def answer_puzzle(request: Request, puzzle_id: str, answer: Body[Answer]) -> Solved:
    """Only your first answer to a puzzle is rated."""
    with ensure_guest(request, request.auth) as solver:
        return services.answer_puzzle(viewer=solver, puzzle_id=puzzle_id, cells=answer.cells)
