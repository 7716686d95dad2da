"""Ending a turn, and beginning the next. Each function that takes a `Party` needs it locked."""

import secrets
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import Q, prefetch_related_objects
from django.utils import timezone

from game.core.locks import lock, locking
from game.engine import Phase, Position
from game.engine.cards import CELLS
from game.engine.progress import act_of
from game.models import Game, Party, Seat, Stage, notation
from game.models.parties import TURNS
from game.models.revisions import revise
from game.parties import open_table
from game.parties.crowns import crown
from game.parties.room import party_changed
from game.parties.storing import lock_party, save, start_clock
from game.parties.tallies import Tally, read_tallies, write_tallies
from game.play.actions import add_action, resign_for_player
from game.play.room import publish

#: Whoever has missed this many turns running is not waited for.
MOST_MISSES = 3
#: A clearing gets this many times the time of a card.
_CLEARING = 2.5
_BREAK = timedelta(seconds=16)
#: What the advisor is charged for a turn. It is also the pace of bots that play by themselves.
_BOTS_TIME = timedelta(seconds=2.5)
#: Their pace while players are waiting for the next deal.
_BOTS_HURRY = timedelta(seconds=0.3)
_MILLISECOND = timedelta(milliseconds=1)


def full_time(party: Party) -> timedelta:
    """The length of its present turn or break."""
    if party.stage == Stage.BREAK:
        return _BREAK
    return timedelta(seconds=party.seconds * (_CLEARING if party.stage == Stage.CLEARING else 1))


def after_move(party_id: str) -> None:
    """A player has finished the turn. Only the last of them takes a lock."""
    if _awaits_a_move(party_id):
        party_changed(party_id, urgent=False)
        return
    with locking():
        party = lock_party(party_id)
        if have_all_moved(party):
            end_turn(party)
            save(party)
        else:
            party_changed(party_id, urgent=False)


def have_all_moved(party: Party) -> bool:
    """If nobody is awaited and nobody has moved, the turn takes its full time."""
    if party.stage not in TURNS or party.paused or _awaits_a_move(party.id):
        return False
    return party.games.filter(waiting=True).exists()


def _awaits_a_move(party_id: str) -> bool:
    """It follows every move, and a queryset would take ten times as long to build as to run."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM game_game JOIN game_seat ON game_seat.game_id = game_game.id"
            " WHERE game_game.party_id = %s AND NOT waiting AND outcome = '' AND awaited LIMIT 1",
            [party_id],
        )
        return cursor.fetchone() is not None


def end_turn(party: Party, *, is_last: bool = False) -> None:
    """Moves for those who have not, counts the turn, and turns the next card or ends the deal."""
    now, tallies = timezone.now(), read_tallies(party)
    games = {game.id: game for game in lock(Game, Q(seat__party=party))}
    # Most are guests' games, for which a join would read an empty account.
    prefetch_related_objects([game for game in games.values() if game.player_id], "player")
    seats, card, cells = list(party.seats.exclude(game=None)), party.card, [0] * len(CELLS)
    in_turn = []
    for seat in seats:
        tally, seat.game = tallies[seat.id], games[seat.game_id or ""]
        tally.just_lost_life = False
        if not tally.is_over:
            in_turn.append(seat.game)
            _finish_turn(party, seat, seat.game, tally, now)
            # A game that the next card ends has no result so far, as that would give the card away.
            if not seat.game.outcome and (is_last or seat.gone or seat.game.phase == Phase.LOST):
                resign_for_player(game=seat.game, now=now)
            for cell in _cells_played(card, tally.board, seat.game.board):
                cells[cell] += 1
            tally.note(seat.game.progress.position)
    _note_who_is_awaited(seats, tallies)
    write_tallies(party, tallies)
    party.last_turn = {"card": card, "cells": cells}

    if going_on := next((game for game in in_turn if not game.outcome), None):
        _release(in_turn, waiting=False)
        begin_turn(party, going_on.position, seats, timezone.now())
    else:
        _release(list(games.values()), waiting=False, shown=True)
        _end_deal(party, now)


def begin_turn(party: Party, position: Position, seats: list[Seat], now: datetime) -> None:
    """`position` is that of anyone who is still playing."""
    party.stage = Stage.CLEARING if position.phase is Phase.CLEARING else Stage.PLACING
    party.turn, party.turned = party.turn + 1, position.turned
    start_clock(
        party, now, _open_tables_time(party, seats) if party.open_table else full_time(party)
    )


def finish(party: Party, now: datetime) -> None:
    party.stage, party.finished_at = Stage.FINISHED, now
    party.began_at = party.due_at = None
    crown(party)
    if party.open_table:
        open_table.follow(party, now)


def _open_tables_time(party: Party, seats: list[Seat]) -> timedelta:
    """A player who is away keeps their time, unless others are waiting for the next deal."""
    people = [seat for seat in seats if not seat.advisor]
    playing = [seat for seat in people if seat.game and not seat.game.outcome]
    if not playing:
        return _BOTS_HURRY if people else _BOTS_TIME
    if any(seat.awaited for seat in playing):
        return full_time(party)
    return _BOTS_HURRY if open_table.players_at(party).count() > len(playing) else full_time(party)


def _finish_turn(party: Party, seat: Seat, game: Game, tally: Tally, now: datetime) -> None:
    """Makes the moves that are missing, and charges the seat for the turn."""
    limit, began = full_time(party), party.began_at or now
    has_moved = game.moved_at is not None and game.moved_at >= began
    took = min(limit, game.moved_at - began) if game.moved_at and has_moved else timedelta()
    if seat.advisor:
        took, plan = _BOTS_TIME * (limit / timedelta(seconds=party.seconds)), seat.plan
        while not game.waiting:
            move = notation.read_moves(plan)[game.version]
            add_action(game=game, act=act_of(move), cells=move.cells, at=now, by_player=False)
    elif game.waiting or game.outcome or seat.gone:
        tally.missed_running = 0
    else:
        took = limit
        tally.missed += 1
        tally.missed_running = 1 if has_moved else tally.missed_running + 1
        tally.missed_turns.append(party.turn)
        while not game.waiting:
            move = secrets.choice(game.position.legal_moves)
            add_action(game=game, act=act_of(move), cells=move.cells, at=now, by_player=False)
    tally.thinking_ms += took // _MILLISECOND


def _cells_played(card: str | None, before: str, after: str) -> list[int]:
    """Where a board has got the card, or else which of its cells were cleared."""
    pairs = enumerate(zip(notation.read_board(before), notation.read_board(after), strict=True))
    return [cell for cell, (old, new) in pairs if new == card and old != new]


def _note_who_is_awaited(seats: list[Seat], tallies: dict[int, Tally]) -> None:
    changed = []
    for seat in seats:
        is_there = tallies[seat.id].missed_running < MOST_MISSES
        if seat.awaited != (awaited := is_there and not seat.gone and not seat.advisor):
            seat.awaited = awaited
            changed.append(seat)
    Seat.objects.bulk_update(changed, ["awaited"])


def _release(games: list[Game], **changes: bool) -> None:
    revise(Game.objects.filter(pk__in=[game.id for game in games]), **changes)
    for game in games:
        game.revision += 1
        for name, value in changes.items():
            setattr(game, name, value)
        publish(game)


def _end_deal(party: Party, now: datetime) -> None:
    party.to_review = True
    if len(party.seeds) < party.deals:
        party.stage = Stage.BREAK
        start_clock(party, now, _BREAK)
    else:
        finish(party, now)
