"""The functions that run in the advisor's process. Their arguments are small and cheap to send."""

from collections.abc import Callable
from functools import lru_cache
from itertools import count
from typing import NamedTuple, TypeAlias

from game.engine import Move, Position, Rules, View, coach, turns
from game.engine.advisor import advise, chance
from game.engine.analysis import Analysis, Step, analyse
from game.engine.cards import DECK
from game.engine.commentary import Remark, Turn, comment
from game.engine.players import Strength, choose
from game.engine.progress import Act, Progress
from game.engine.puzzles import Puzzle
from game.engine.reasons import Why, why
from game.engine.skill import Findings, review
from game.engine.solver import is_winnable, solve

#: A game's actions from version 1 on, each with its cells.
Actions: TypeAlias = tuple[tuple[str, tuple[int, ...]], ...]
#: The cells of the best move, and the reason.
Hint: TypeAlias = tuple[tuple[int, ...], Why]
#: A party game's moves, and the turns that its player missed.
PlayedInTurns: TypeAlias = tuple[tuple[Move, ...], tuple[int, ...]]


# The story of a running game is told again after each move.
_chance = lru_cache(maxsize=4096)(chance)


class Transcript(NamedTuple):
    """Everything that an analysis depends on."""

    seed: str
    actions: Actions
    opening: tuple[Move, ...] = ()
    rules: Rules = Rules.CLASSIC


def hint(view: View) -> Hint:
    move = advise(view).move
    return move.cells, why(view, move)


def hint_knowing_the_stock(position: Position) -> Hint:
    move, reason = coach.hint(position)
    return move.cells, reason


def moves_too_many(seed: str, rules: Rules, line: tuple[Move, ...]) -> int:
    return coach.moves_too_many(Position.deal(seed, rules), line)


def first_that(suits: Callable[[str], bool], seeds: tuple[str, ...]) -> str | None:
    return next(filter(suits, seeds), None)


def line_of(seed: str, strength: Strength, rules: Rules = Rules.CLASSIC) -> tuple[Move, ...]:
    """How a player of this strength plays a deal to its end, without seeing the stock."""
    position, line = Position.deal(seed, rules), []
    while not position.is_over:
        line.append(choose(position.view, strength))
        position = position.play(line[-1])
    return tuple(line)


def exhibition(stem: str) -> tuple[str, list[Position]]:
    """A seed on which the advisor gets half way or further, and the positions of its game."""
    for attempt in count():
        positions = [Position.deal(seed := f"{stem}-{attempt}")]
        while not (position := positions[-1]).is_over:
            positions.append(position.play(advise(position.view).move))
        if position.score >= len(DECK) // 2:
            break
    return seed, positions


def deal_is_winnable(seed: str) -> bool:
    return is_winnable(Position.deal(seed))


def story(
    turns: tuple[Turn, ...], views: tuple[View, ...]
) -> tuple[list[tuple[Remark, ...]], list[float]]:
    """The remarks on each turn, and the chance at each view."""
    return list(map(comment, turns)), list(map(_chance, views))


def analysis(transcript: Transcript) -> Analysis:
    return analyse(*_replay(*transcript))


def findings(transcript: Transcript) -> Findings:
    return review(*_replay(*transcript))


def _replay(
    seed: str, actions: Actions, opening: tuple[Move, ...], rules: Rules
) -> tuple[Position, list[Step]]:
    progress = start = Progress.of(seed, opening, rules)
    steps = []
    for act, cells in actions:
        progress = progress.after(Act(act), cells)
        moved = act in (Act.PLACE, Act.REMOVE)
        steps.append(Step(progress.line[-1] if moved else None, progress.position))
    return start.position, steps


def decisions_in_turns(seed: str, games: tuple[PlayedInTurns, ...]) -> list[turns.Decision]:
    start = Position.deal(seed, Rules.LIVES)
    return [each for line, missed in games for each in turns.decisions(start, line, missed)]


def puzzle(puzzle_id: str, view: View, tempting: Move) -> Puzzle:
    return Puzzle.of(puzzle_id, view, tempting)


def winning_steps(position: Position) -> list[tuple[Move, Position]] | None:
    line = solve(position)
    if line is None:
        return None
    return [(move, position := position.play(move)) for move in line]
