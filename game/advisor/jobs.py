"""The functions that run in the advisor's process. Their arguments are small and cheap to send."""

from itertools import count
from typing import TypeAlias

from game.engine import Move, Position, Rules, View, coach
from game.engine.advisor import advise
from game.engine.analysis import Analysis, Step, analyse
from game.engine.cards import DECK
from game.engine.players import Strength, choose, is_fair, is_gentle
from game.engine.progress import Act, Progress
from game.engine.puzzles import Puzzle
from game.engine.reasons import Why, why
from game.engine.skill import Findings, review
from game.engine.solver import is_winnable, solve

#: A game's actions from version 1 on, each with its cells.
Actions: TypeAlias = tuple[tuple[str, tuple[int, ...]], ...]
#: The cells of the best move, and the reason.
Hint: TypeAlias = tuple[tuple[int, ...], Why]


def hint(view: View) -> Hint:
    move = advise(view).move
    return move.cells, why(view, move)


def hint_knowing_the_stock(position: Position) -> Hint:
    move, reason = coach.hint(position)
    return move.cells, reason


def moves_too_many(seed: str, rules: Rules, line: tuple[Move, ...]) -> int:
    return coach.moves_too_many(Position.deal(seed, rules), line)


def first_won(seeds: tuple[str, ...], beginner: Rules | None) -> str | None:
    """The first seed that a beginner wins under these rules, or without rules the advisor."""
    won = (seed for seed in seeds if (is_gentle(seed, beginner) if beginner else is_fair(seed)))
    return next(won, None)


def line_of(seed: str, strength: Strength) -> tuple[Move, ...]:
    """How a player of this strength plays a deal to its end, without seeing the stock."""
    position, line = Position.deal(seed), []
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


def analysis(seed: str, opening: tuple[Move, ...], actions: Actions) -> Analysis:
    return analyse(*_replay(seed, opening, actions))


def findings(seed: str, opening: tuple[Move, ...], actions: Actions) -> Findings:
    return review(*_replay(seed, opening, actions))


def _replay(seed: str, opening: tuple[Move, ...], actions: Actions) -> tuple[Position, list[Step]]:
    progress = start = Progress.of(seed, opening)
    steps = []
    for act, cells in actions:
        progress = progress.after(Act(act), cells)
        moved = act in (Act.PLACE, Act.REMOVE)
        steps.append(Step(progress.line[-1] if moved else None, progress.position))
    return start.position, steps


def puzzle(puzzle_id: str, view: View, tempting: Move) -> Puzzle:
    return Puzzle.of(puzzle_id, view, tempting)


def winning_steps(position: Position) -> list[tuple[Move, Position]] | None:
    line = solve(position)
    if line is None:
        return None
    return [(move, position := position.play(move)) for move in line]
