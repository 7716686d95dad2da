"""The one way for an action: `_decide` works it out, `store` writes it, `_after_storing` follows.

It takes no lock. If the game has changed since it was read, the action is decided again.
"""

from collections.abc import Iterable
from contextlib import nullcontext, suppress
from datetime import datetime
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game import refusals
from game.advisor import jobs
from game.core.hooks import all_hooks
from game.core.viewers import Viewer
from game.engine import IllegalMove
from game.engine.moves import Fault
from game.engine.progress import Act
from game.models import Action, Game
from game.models.revisions import Outdated, Revision, store, store_all
from game.play.downtime import give_time_back
from game.play.room import publish
from game.play.schemas import AnyAction
from game.play.selectors import get_game
from game.refusals import Code, Refusal
from game.runtime.conflicts import after_conflicts

MAX_ACTIONS = 2000
_MOVES = (Act.PLACE, Act.REMOVE)


class PastAction(NamedTuple):
    """An action that was made without the server."""

    act: Act
    cells: tuple[int, ...]
    at: datetime


def act(*, viewer: Viewer, game_id: str, action: AnyAction, known: Game | None = None) -> Game:
    """Stores a player's action and returns the game after it, or raises a `Refusal`.

    To save a read, pass the game that the last call returned as `known`. Do not use that instance
    afterwards.
    """
    hint = _hint(get_game(game_id), viewer, action) if action.type == "hint" else None
    if known:
        # The known game may be out of date, so after any failure the game is read anew.
        with suppress(Outdated, Refusal, IntegrityError):
            return _act_on(known, viewer, action, hint)
    while True:
        with suppress(Outdated):
            return after_conflicts(lambda: _act_on(get_game(game_id), viewer, action, hint))


def _act_on(game: Game, viewer: Viewer, action: AnyAction, hint: jobs.Hint | None) -> Game:
    now = timezone.now()
    if viewer.plays(game) and game.is_overdue(now):
        # The timer has not expired this game yet. If an outage gives it more time, resigning raises
        # `Outdated`, and the action is tried again.
        give_time_back(now=now)
        resign_for_player(game=game, now=now)
        raise Refusal(Code.STALE, game.mode.too_late())
    _check_may_act(game, viewer, action)
    game.bot |= viewer.by_token
    cells, why = hint or (action.cells, None)
    add_action(game=game, act=Act(action.type), at=now, cells=cells, why=why)
    return game


def _hint(game: Game, viewer: Viewer, action: AnyAction) -> jobs.Hint | None:
    _check_may_act(game, viewer, action)
    return None if game.position.is_over else game.mode.hint(game)


def _check_may_act(game: Game, viewer: Viewer, action: AnyAction) -> None:
    if not viewer.plays(game):
        raise Refusal(Code.FORBIDDEN, _("Only its player can move in this game."))
    if action.version != game.version:
        raise Refusal(Code.STALE, game.mode.too_late())
    if game.waiting:
        raise Refusal(Code.ILLEGAL, _("You have moved. Wait for the next card."))
    if action.type in (Act.HINT, Act.UNDO) and not game.mode.has_help:
        raise Refusal(Code.ILLEGAL, _("This game has no hints and no undo."))
    _check_length(game)


def _check_length(game: Game) -> None:
    if game.version >= MAX_ACTIONS:
        raise Refusal(Code.ILLEGAL, _("A game can have 2,000 actions at most. Start a new one."))


def resign_for_player(*, game: Game, now: datetime) -> None:
    """Ends a game without a result: at its deadline, or for the player's next game."""
    add_action(game=game, act=Act.RESIGN, at=min(now, game.deadline or now), by_player=False)


def add_action(
    *,
    game: Game,
    act: Act,
    at: datetime,
    cells: tuple[int, ...] = (),
    why: dict[str, Any] | None = None,
    by_player: bool = True,
) -> None:
    """Stores one action. Unless `game` is locked, it can raise `Outdated`."""
    read_at = Revision.of(game)
    action = Action(game_id=game.id, type=act, cells=list(cells), why=why, at=at)
    _decide(game, action, by_player=by_player)
    # A result's hooks write too, and must be committed with it. Other actions need no transaction.
    with transaction.atomic() if game.has_new_result else nullcontext():
        store(game, action, on=read_at)
        _after_storing(game, has_new_result=game.has_new_result)


def add_past_actions(*, game: Game, actions: Iterable[PastAction], now: datetime) -> None:
    """Stores them all at once, and sends only the last state. It can raise `Outdated`."""
    read_at, was_open = Revision.of(game), not game.outcome
    rows = replay(game, actions, now=now)
    if not game.outcome:
        # Its player is here now, however long ago they moved.
        game.deadline = game.deadline_after(now)
    with transaction.atomic():
        store_all(game, rows, on=read_at)
        _after_storing(game, has_new_result=was_open and bool(game.outcome))


def replay(game: Game, actions: Iterable[PastAction], *, now: datetime) -> list[Action]:
    """Changes `game` in memory only. No action is dated before the last one, or after `now`."""
    rows = []
    for act, cells, at in actions:
        at = min(max(at, game.moved_at or game.created_at), now)
        rows.append(Action(game_id=game.id, type=act, cells=list(cells), at=at))
        try:
            _check_length(game)
            _check_cells(game, act, cells)
            _decide(game, rows[-1], by_player=True)
        except Refusal as refusal:
            message = _("Action %(number)s of this game is not possible. %(why)s")
            names = {"number": game.version + 1, "why": refusal.message}
            raise Refusal(Code.ILLEGAL, message % names) from None
    return rows


def _check_cells(game: Game, act: Act, cells: tuple[int, ...]) -> None:
    if act is Act.HINT:
        position = game.progress.position
        if not (position.is_over or any(cells == move.cells for move in position.legal_moves)):
            raise Refusal(Code.ILLEGAL, _("A hint must name the cells of a legal move."))
    elif act in _MOVES:
        sizes = (1,) if act is Act.PLACE else (1, 2)
        if len(cells) not in sizes or len(set(cells)) < len(cells):
            message = _("A placement has one cell, and a removal has one or two different cells.")
            raise Refusal(Code.ILLEGAL, message)


def _decide(game: Game, action: Action, *, by_player: bool) -> None:
    """Asks the engine, and changes `game` and `action` in memory."""
    act, before = Act(action.type), game.progress
    try:
        if act is Act.RESIGN and game.outcome and before.position.is_over:
            raise IllegalMove(Fault.GAME_OVER)
        game.progress = after = before.after(act, tuple(action.cells))
    except IllegalMove as error:
        raise refusals.illegal(error) from None
    if act is Act.UNDO:
        action.cells = list(before.line[-1].cells)
    action.version = game.version = game.version + 1
    game.last = {"type": act, "cells": action.cells, "why": action.why}
    game.waiting = game.mode.must_wait(before.position, after.position)
    if by_player:
        game.note_activity(action.at)
    if act in _MOVES:
        game.started_at = game.started_at or action.at
    action.clock_ms = game.clock_ms(action.at)
    if game.outcome:
        return  # Its player is going on for fun.
    if result := game.mode.result_of(act, before, after):
        game.outcome, counted = result
        game.score, game.lives = counted.score, counted.lives
        game.time_ms, game.result_version = action.clock_ms, game.version
        game.finished_at, game.deadline = action.at, None
        game.ranked &= game.played
        game.to_analyse = game.played and game.is_on_record
        game.shown |= not game.mode.shares_deal
    elif game.mode.extends_deadline(act):
        game.deadline = game.deadline_after(action.at)


def _after_storing(game: Game, *, has_new_result: bool) -> None:
    if has_new_result:
        for hooks in all_hooks():
            hooks.at_result(game)
        game.mode.at_result(game)
    transaction.on_commit(lambda: game.mode.after_action(game), robust=True)
    publish(game)
