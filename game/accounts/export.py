"""Downloading an account's data. It is streamed, so a long history needs no more memory."""

from collections import defaultdict
from collections.abc import AsyncIterator
from typing import Any, TypeAlias

from asgiref.sync import sync_to_async
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from pydantic_core import to_json

from game.core.hooks import all_hooks
from game.engine import seal
from game.models import Action, Game, Player, notation
from game.runtime import limits
from game.web.spreadsheets import CONTENT_TYPE, HEADINGS, Sheet, as_text
from game.web.viewers import account_of

BATCH = 200
_EXPORTS = limits.Limit("exports", per_second=1 / 30, burst=10)
_TYPED_BY_PLAYERS = ("player", "seed")
_COLUMNS = (
    *("id", "player", "kind", "seed", "seal", "day", "race", "created_at", "finished_at"),
    *("outcome", "score", "time_ms", "accuracy", "ranked", "bot", "rules", "voided", "tournament"),
    *("lives", "party"),
)
_REVIEW = ("counts", "at_stake", "thrown", "fair", "stopped", "hard", "matched", "mistakes")
_Row: TypeAlias = dict[str, Any]


@require_safe
@never_cache
@login_required
def export(request: HttpRequest, extension: str) -> StreamingHttpResponse:
    player = account_of(request)
    limits.spend(_EXPORTS, str(player.pk))
    as_json = extension == "json"
    # Translate these now: the file is written after the request's language has been reset.
    headings = [str(HEADINGS[name]) for name in _COLUMNS]
    return StreamingHttpResponse(
        _json(player) if as_json else _csv(player, Sheet(request), headings),
        content_type="application/json" if as_json else CONTENT_TYPE,
        headers={
            "Content-Disposition": f'attachment; filename="kingsite-games.{extension}"',
            # Django would gzip each chunk by itself, and browsers stop after the first.
            "Content-Encoding": "identity",
        },
    )


def account_data(player: Player) -> dict[str, object]:
    """What the features store about an account, apart from its games."""
    return {name: data for hooks in all_hooks() for name, data in hooks.export(player).items()}


async def _json(player: Player) -> AsyncIterator[str]:
    yield '{"games": ['
    separator = "\n"
    async for games in _batches(player, with_actions=True):
        for game in games:
            yield separator + to_json(game).decode()
            separator = ",\n"
    yield "\n]"
    for name, value in (await sync_to_async(account_data)(player)).items():
        yield f',\n"{name}": {to_json(value).decode()}'
    yield "}\n"


async def _csv(player: Player, sheet: Sheet, headings: list[str]) -> AsyncIterator[str]:
    yield sheet.head(headings)
    async for games in _batches(player, with_actions=False):
        yield sheet.lines(map(_cells, games))


def _cells(game: _Row) -> list[object]:
    row = game | {name: as_text(game[name]) for name in _TYPED_BY_PLAYERS if game[name]}
    return [row[name] for name in _COLUMNS]


async def _batches(player: Player, *, with_actions: bool) -> AsyncIterator[list[_Row]]:
    games = player.games.filter(played=True).order_by("created_at")
    ids = [game_id async for game_id in games.values_list("id", flat=True)]
    for start in range(0, len(ids), BATCH):
        yield await _read_games(player, ids[start : start + BATCH], with_actions=with_actions)


@sync_to_async
def _read_games(player: Player, ids: list[str], *, with_actions: bool) -> list[_Row]:
    actions = defaultdict(list)
    if with_actions:
        rows = Action.objects.filter(game__in=ids).order_by("game", "version")
        for row in rows.values("game", "type", "cells", "at", "clock_ms"):
            fields: _Row = dict(row)
            actions[fields.pop("game")].append(fields)
    games = Game.objects.filter(pk__in=ids).select_related("review").order_by("created_at")
    return [_row(game, player) | {"actions": actions[game.id]} for game in games]


def _row(game: Game, player: Player) -> _Row:
    review = getattr(game, "review", None)
    as_stored = ("id", "kind", "rules", "created_at", "finished_at", "score", "lives", "time_ms")
    return {name: getattr(game, name) for name in (*as_stored, "ranked", "bot", "voided")} | {
        "player": player.name,
        # A sealed seed is kept even from the game's own player.
        "seed": game.seed if game.shown else None,
        "seal": seal(game.seed) if game.mode.sealed else None,
        "day": game.daily_id,
        "race": game.race_id,
        "tournament": game.tournament_id,
        "party": game.party_id,
        "won_party": game.won_party,
        "audience": game.audience,
        "outcome": game.outcome or None,
        "accuracy": game.accuracy if game.shown else None,
        "opening": [move.cells for move in notation.read_moves(game.opening)],
        "review": review and {name: getattr(review, name) for name in _REVIEW},
    }
