"""The puzzles' page, and the strategy guide."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.core.viewers import session_viewer
from game.puzzles.lessons import LESSONS
from game.puzzles.schemas import PuzzleRequest
from game.puzzles.selectors import get_puzzle, question_for, solver_stats
from game.web.pages import personal_page
from game.web.queries import read_query
from game.web.shared_pages import shared_page


@personal_page
def puzzles(request: HttpRequest, puzzle_id: str | None = None) -> HttpResponse:
    """Without an id, the page's script asks the API for the next puzzle."""
    viewer, theme = session_viewer(request), read_query(request, PuzzleRequest).theme
    first = (
        question_for(get_puzzle(puzzle_id), viewer).model_dump(mode="json") if puzzle_id else None
    )
    context = {
        "boot": {"first": first, "theme": theme},
        "theme": theme,
        "lesson": LESSONS.get(theme or ""),
        "solver": solver_stats(viewer),
        "state": {"board": [None] * 16},
    }
    return render(request, "puzzles/puzzles.html", context)


@shared_page
def strategy(request: HttpRequest) -> HttpResponse:
    return render(request, "puzzles/strategy.html", {"lessons": LESSONS})
