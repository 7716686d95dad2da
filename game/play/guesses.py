"""Spectators guess where the face-up card goes. Guesses are counted in memory, and never stored.

A guess sends nothing. Once the card is placed, each process tells the others its count, and then
sends its spectators one message. So a move's messages grow only with the audience.
"""

import asyncio
from collections import Counter, defaultdict
from typing import Literal, NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from game import hub
from game.advisor.asking import ask_async
from game.advisor.process import AdvisorFailed
from game.advisor.queue import Busy, Priority
from game.core.schemas import Tagged
from game.engine import Phase, Rules
from game.engine.advisor import best_of, chances
from game.engine.cards import CELLS, MARKS, ZONES
from game.engine.players import sound_moves
from game.engine.rules import open_cells
from game.hub.outlets import Message, Outlet
from game.hub.rooms import Audience
from game.play.schemas import Choices, Guess, State
from game.refusals import Code, Refusal

#: Seconds that the other processes have to tell their counts.
_COUNTING = 0.02


class Tally(Tagged):
    """One process's guesses for a card that has been placed, by cell."""

    type: Literal["tally"] = "tally"
    card: str
    counts: dict[int, int]


class _Question(NamedTuple):
    #: The newest state with the card face up.
    state: State
    #: The first version with it.
    since: int
    guesses: dict[Outlet, int]


class _Answer(NamedTuple):
    asked: State
    cell: int
    withheld: bool


class Guesses:
    def __init__(self, spectators: Audience, topic: str) -> None:
        self._spectators = spectators
        self._topic = topic
        self._question: _Question | None = None
        #: These three are by card.
        self._answers: dict[str, _Answer] = {}
        self._counts: dict[str, Counter[int]] = defaultdict(Counter)
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def follow(self, state: State, *, withheld: bool) -> asyncio.Task[None] | None:
        """Takes each state that spectators are sent. Returns the task that will send the counts."""
        asked = self._question
        if asked and state.card == asked.state.card and state.phase is Phase.PLACING:
            self._question = asked._replace(state=state)
            return None
        is_placing = state.phase is Phase.PLACING and state.card
        self._question = _Question(state, state.version, {}) if is_placing else None
        if is_placing:
            # After an undo, a card comes again.
            self._counts.pop(state.card or "", None)
            self._answers.pop(state.card or "", None)
        # A displaced card also gets to the board by a free undo. An answer would then be advice.
        if not (asked and state.stock < asked.state.stock and self._spectators):
            return None
        if not (card := asked.state.card) or card not in state.board:
            return None
        self._answers[card] = _Answer(asked.state, state.board.index(card), withheld)
        if asked.guesses:
            tally = Tally(card=card, counts=Counter(asked.guesses.values()))
            hub.local.post_now(self._topic, tally)
        return self._wake(card)

    def take(self, outlet: Outlet, guess: Guess, language: str) -> None:
        """A socket's newer guess replaces its older one."""
        question = self._question
        is_spectator = outlet in self._spectators.outlets
        is_open = question and question.since <= guess.version <= question.state.version
        if question and is_open and is_spectator and guess.cell in _choices(question.state):
            question.guesses[outlet] = guess.cell
            return
        with translation.override(language):
            if not is_spectator:
                raise Refusal(Code.FORBIDDEN, _("Only spectators can guess."))
            if not is_open:
                raise Refusal(Code.STALE, _("Too late: that card has been placed."))
            raise Refusal(Code.ILLEGAL, _("That cell is not a choice for this card."))

    def add(self, tally: Tally) -> None:
        """If a count comes too late for the message, another message has the whole."""
        self._counts[tally.card].update(tally.counts)
        self._wake(tally.card)

    def _wake(self, card: str) -> asyncio.Task[None] | None:
        task = self._tasks.get(card)
        if card in self._counts and card in self._answers and (task is None or task.done()):
            task = self._tasks[card] = asyncio.create_task(self._reveal(card, self._answers[card]))
        return task

    async def _reveal(self, card: str, answer: _Answer) -> None:
        counts = self._counts[card]
        await asyncio.sleep(_COUNTING)
        try:
            advisor, good = await _judge(answer)
        except (Busy, AdvisorFailed):
            return
        # In a race, someone who has finished could use the count to signal cards to a rival.
        audience = None if answer.withheld else [counts[cell] for cell in CELLS]
        choices = Choices(
            card=card, audience=audience, player=answer.cell, advisor=advisor, good=good
        )
        self._spectators.send(Message.of(choices))


def _choices(state: State) -> list[int]:
    """The card's free cells, unless they are all alike."""
    cells = open_cells(state.board, state.card or "")
    return cells if len({MARKS[cell] for cell in cells}) > 1 else []


async def _judge(answer: _Answer) -> tuple[int | None, list[int]]:
    """The advisor's cell, and the cells that score."""
    alike = ZONES[MARKS[answer.cell]]
    if answer.asked.rules is Rules.EASY:
        return None, list(alike)
    options = await ask_async(Priority.WATCH, chances, answer.asked.view)
    (best,) = best_of(options).move.cells
    return answer.cell if best in alike else best, [move.cells[0] for move in sound_moves(options)]
