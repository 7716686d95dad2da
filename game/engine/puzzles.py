"""Puzzles: positions without a stock, in which one kind of move is best."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files

from game.engine.advisor import best_of, chances
from game.engine.moves import Move, Remove
from game.engine.reasons import Why, why, why_better, why_not
from game.engine.rules import Phase, View, with_cards

FILE = "puzzles.jsonl"
#: An analysis finds no fault with a move that keeps this share of the chance.
_NEARLY = 0.96


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: str
    view: View
    #: The advisor's chance for each legal move.
    chances: dict[Move, float]
    why: Why
    #: How hard it is thought to be before anyone has tried. None for one that is never rated.
    rating: int | None = None
    #: The reason for each right move, where those are not all alike.
    reasons: dict[Move, Why] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, puzzle_id: str, view: View, tempting: Move) -> "Puzzle":
        """The puzzle in which one might well play `tempting`."""
        view = _narrowed(view, tempting)
        options = chances(view)
        puzzle = cls(puzzle_id, view, options, why(view, best_of(options).move))
        reasons = {move: why_better(view, move, than=tempting) for move in puzzle.best}
        return replace(puzzle, reasons=reasons)

    def explain(self, played: Move) -> Why:
        """Why a right move is right, or what tells a wrong one from the best."""
        if played in self.best:
            return self.reasons.get(played, self.why)
        return why_not(self.view, played, best=self.best[0], reason=self.why)

    @property
    def best(self) -> list[Move]:
        """The best moves. In a position from someone's game, those nearly as good count too."""
        least = max(self.chances.values()) * (1 if self.rating else _NEARLY)
        good = [move for move, chance in self.chances.items() if chance >= least]
        return sorted(good, key=self.chances.__getitem__, reverse=True)


def _narrowed(view: View, move: Move) -> View:
    """Leaves out other removals, which would only put the choice off."""

    def ranks(of: Move) -> set[str]:
        return {card[0] for cell in of.cells if (card := view.board[cell])}

    while isinstance(move, Remove):
        others = {each: p for each, p in chances(view).items() if ranks(each) != ranks(move)}
        if not others:
            break
        cells = best_of(others).move.cells
        removed = (*view.removed, *(card for cell in cells if (card := view.board[cell])))
        board = with_cards(view.board, [(cell, None) for cell in cells])
        view = View(view.phase, board, None, removed)
    return view


def line_of(puzzle: Puzzle, **evidence: object) -> str:
    """The puzzle as a line of the puzzles' file."""
    view = puzzle.view
    fields = {
        "id": puzzle.id,
        "board": " ".join(card or "." for card in view.board),
        "card": view.card,
        "removed": " ".join(view.removed),
        "chances": [round(chance, 4) for chance in puzzle.chances.values()],
        "why": puzzle.why,
        "rating": puzzle.rating,
    }
    return json.dumps(fields | evidence, separators=(",", ":"))


def read(line: str) -> Puzzle:
    fields = json.loads(line)
    view = View(
        Phase.PLACING if fields["card"] else Phase.CLEARING,
        tuple(None if word == "." else word for word in fields["board"].split()),
        fields["card"],
        tuple(fields["removed"].split()),
    )
    options = dict(zip(view.legal_moves, fields["chances"], strict=True))
    return Puzzle(fields["id"], view, options, fields["why"], fields["rating"])


@cache
def shipped() -> Mapping[str, Puzzle]:
    """The puzzles in the package, by their ids."""
    lines = (files(__package__) / FILE).read_text().splitlines()
    return {puzzle.id: puzzle for puzzle in map(read, lines)}
