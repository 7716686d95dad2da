"""Acting on a game, for the socket and the API alike."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game import hub, refusals
from game.advisor import jobs
from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.engine import IllegalMove, Phase, Reason
from game.engine.progress import Act, Progress
from game.models import Action, Game, Kind, Outcome, prepared
from game.refusals import Code, Refusal
from game.schemas.games import State
from game.schemas.requests import AnyAction
from game.selectors.games import get_game
from game.selectors.states import clock_ms
from game.selectors.viewers import Viewer
from game.services import leaderboards
from game.services.locks import lock_game
from game.services.races import referee

MAX_ACTIONS = 2000
IDLE_LIMIT = timedelta(hours=24)
RACE_IDLE_LIMIT = timedelta(minutes=1)

_PROGRESS_FIELDS = (
    *("version", "revision", "phase", "reason", "board", "removed", "line", "seen", "last"),
    *("played", "bot", "started_at", "moved_at", "deadline"),
)
_RESULT_FIELDS = (
    "outcome",
    "score",
    "time_ms",
    "finished_at",
    "result_version",
    "shown",
    "ranked",
    "to_analyse",
)


def act(*, viewer: Viewer, game_id: str, action: AnyAction) -> State:
    """Stores one action and returns the player's new state, or raises a `Refusal`."""
    return _act_under_lock(viewer, game_id, action)[1]


class Sitting:
    """One viewer's actions on one game. It remembers the game, so most need no lock and no read."""

    __slots__ = ("_game", "_game_id", "_viewer")

    def __init__(self, *, viewer: Viewer, game: Game) -> None:
        self._viewer, self._game_id = viewer, game.id
        self._game: Game | None = None
        self._remember(game)

    def act(self, action: AnyAction) -> None:
        # Whatever goes wrong, a game that was changed but not stored is forgotten.
        game, self._game = self._game, None
        if not (game and _act_from_memory(self._viewer, game, action)):
            game, _state = _act_under_lock(self._viewer, self._game_id, action)
        self._remember(game)

    def _remember(self, game: Game) -> None:
        # A race's games are locked together, to keep them in step with its horizon.
        self._game = game if self._viewer.plays(game) and not game.race_id else None


def _act_from_memory(viewer: Viewer, game: Game, action: AnyAction) -> bool:
    """Stores a plain action, if the row is still as `game` has it. It never refuses.

    Hints, results, deadlines and refusals are left to whoever holds the lock.
    """
    now = timezone.now()
    if action.type == "hint" or game.is_overdue(now):
        return False
    was = game.revision, game.moved_at or game.created_at
    game.bot |= viewer.by_token
    act = Act(action.type)
    try:
        _check_turn(game, action)
        _note_play(game, act, now)
        row, outcome = _advance(game, act, action.cells, None, now)
    except Refusal:
        return False
    if outcome or not prepared.store_if_unchanged(game, _PROGRESS_FIELDS, row, was):
        return False
    hub.publish(game)
    return True


def _act_under_lock(viewer: Viewer, game_id: str, action: AnyAction) -> tuple[Game, State]:
    # The advisor is asked first, so that no lock is held while it thinks.
    advice = _advice(viewer, game_id, action) if action.type == "hint" else (action.cells, None)
    with transaction.atomic():
        game = lock_game(game_id)
        if not viewer.plays(game):
            raise Refusal(Code.FORBIDDEN, _("Only its player can move in this game."))
        now = timezone.now()
        if not game.is_overdue(now):
            _check_turn(game, action)
            if advice is None:
                raise _stale()
            cells, why = advice
            game.bot |= viewer.by_token
            state = store_action(game=game, act=Act(action.type), cells=cells, why=why, now=now)
            return game, state
        # The timer has not got here yet. The resignation has to be committed, so refuse outside.
        resign_for_player(game=game, now=now)
    raise _stale()


def store_action(
    *,
    game: Game,
    act: Act,
    now: datetime,
    cells: tuple[int, ...] = (),
    why: dict[str, Any] | None = None,
) -> State:
    """Adds an action of the player's own to a locked game."""
    _note_play(game, act, now)
    return _append(game, act, cells, why, now)


def resign_for_player(*, game: Game, now: datetime) -> None:
    """Ends a locked game without a result: at its deadline, or for the player's next game."""
    _append(game, Act.RESIGN, (), None, min(now, game.deadline or now))


def next_deadline(game: Game, now: datetime) -> datetime:
    idle = now + (RACE_IDLE_LIMIT if game.kind == Kind.RACE else IDLE_LIMIT)
    return min(idle, game.closes_at or idle)


def _advice(
    viewer: Viewer, game_id: str, action: AnyAction
) -> tuple[tuple[int, ...], dict[str, Any] | None] | None:
    """The cells and the reason for a hint. None if it is not the asker's turn at that version."""
    game = get_game(game_id)
    if not viewer.plays(game) or game.version != action.version:
        return None
    position = game.position
    return ((), None) if position.is_over else ask(Priority.PLAY, jobs.hint, position.view)


def _stale() -> Refusal:
    return Refusal(Code.STALE, _("The game has moved on in the meantime."))


def _check_turn(game: Game, action: AnyAction) -> None:
    if action.version != game.version:
        raise _stale()
    if game.version >= MAX_ACTIONS:
        raise Refusal(Code.ILLEGAL, _("A game can have 2,000 actions at most. Start a new one."))


def _note_play(game: Game, act: Act, now: datetime) -> None:
    game.played, game.moved_at = True, now
    if act in (Act.PLACE, Act.REMOVE):
        game.started_at = game.started_at or now


def _append(
    game: Game, act: Act, cells: tuple[int, ...], why: dict[str, Any] | None, at: datetime
) -> State:
    row, outcome = _advance(game, act, cells, why, at)
    prepared.update(game, _PROGRESS_FIELDS + (_RESULT_FIELDS if outcome else ()))
    prepared.insert(row)
    if game.race_id and not game.shown:
        # A race's results would spoil it: they are entered when it is over.
        referee.follow_after_commit(race_id=game.race_id)
    elif outcome:
        leaderboards.enter(game=game)
    return hub.publish(game).player


def _advance(
    game: Game, act: Act, cells: tuple[int, ...], why: dict[str, Any] | None, at: datetime
) -> tuple[Action, Outcome | None]:
    """Changes `game` in memory. Returns the action's row, and the outcome if it made one."""
    before = game.progress
    try:
        after = before.after(act, cells)
    except IllegalMove as error:
        raise refusals.illegal(error) from None
    if act is Act.UNDO:
        cells = before.line[-1].cells

    game.progress = after
    game.version += 1
    game.revision += 1
    game.last = {"type": act, "cells": list(cells), "why": why}
    outcome = None if game.outcome else outcome_of(act, before, after)
    if outcome:
        scored = before if outcome is Outcome.ASSISTED else after
        _write_result(game, outcome, scored.position.score, at)
    if game.outcome:
        game.deadline = None
    elif game.kind != Kind.RACE or act in (Act.PLACE, Act.REMOVE):
        game.deadline = next_deadline(game, at)
    return Action(game_id=game.id, version=game.version, at=at, **game.last), outcome


def outcome_of(act: Act, before: Progress, after: Progress) -> Outcome | None:
    if act is Act.HINT or (act is Act.UNDO and not before.undo_is_free):
        return Outcome.ASSISTED
    if after.position.phase is Phase.LOST:
        return Outcome.RESIGNED if after.position.reason is Reason.RESIGNED else Outcome.LOST
    return Outcome.WON if after.position.phase is Phase.WON else None


def _write_result(game: Game, outcome: Outcome, score: int, at: datetime) -> None:
    game.outcome, game.score, game.time_ms = outcome, score, clock_ms(game, at)
    game.finished_at, game.result_version = at, game.version
    game.ranked &= game.played
    game.to_analyse = game.played and game.kind != Kind.PRACTICE
    game.shown |= game.kind in (Kind.RANDOM, Kind.FAIR)
