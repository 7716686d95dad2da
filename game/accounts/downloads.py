"""Downloading one's games. They are streamed, so a long history costs no more memory."""

from collections.abc import AsyncIterator

from asgiref.sync import sync_to_async
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from pydantic_core import to_json

from game.accounts.export import BATCH, ExportedGame, account_data, exported, game_ids
from game.models import Player
from game.runtime import limits
from game.web import spreadsheets
from game.web.viewers import account_of

_EXPORTS = limits.Limit("exports", per_second=1 / 30, burst=10)
_COLUMNS = [
    name for name in ExportedGame.model_fields if name not in ("opening", "actions", "review")
]
_TYPED_BY_PLAYERS = ("player", "seed")


@require_safe
@never_cache
@login_required
def export(request: HttpRequest, extension: str) -> StreamingHttpResponse:
    player = account_of(request)
    limits.spend(_EXPORTS, str(player.pk))
    as_json = extension == "json"
    # Translated now, as the file is written after the request's language is gone.
    headings = [str(spreadsheets.HEADINGS[name]) for name in _COLUMNS]
    return StreamingHttpResponse(
        _json(player) if as_json else _csv(player, spreadsheets.Sheet(request), headings),
        content_type="application/json" if as_json else spreadsheets.CONTENT_TYPE,
        headers={
            "Content-Disposition": f'attachment; filename="kingsite-games.{extension}"',
            # Django would gzip each chunk by itself, and browsers stop after the first.
            "Content-Encoding": "identity",
        },
    )


async def _batches(player: Player, *, with_actions: bool) -> AsyncIterator[list[ExportedGame]]:
    ids = await sync_to_async(game_ids)(player)
    for start in range(0, len(ids), BATCH):
        batch = ids[start : start + BATCH]
        yield await sync_to_async(exported)(player, batch, with_actions=with_actions)


async def _json(player: Player) -> AsyncIterator[str]:
    yield '{"games": ['
    separator = "\n"
    async for games in _batches(player, with_actions=True):
        for game in games:
            yield separator + game.model_dump_json()
            separator = ",\n"
    yield "\n]"
    for name, value in (await sync_to_async(account_data)(player)).items():
        yield f',\n"{name}": {to_json(value).decode()}'
    yield "}\n"


async def _csv(
    player: Player, sheet: spreadsheets.Sheet, headings: list[str]
) -> AsyncIterator[str]:
    yield sheet.head(headings)
    async for games in _batches(player, with_actions=False):
        yield sheet.lines(map(_cells, games))


def _cells(game: ExportedGame) -> list[object]:
    row = game.model_dump()
    row |= {name: spreadsheets.as_text(row[name]) for name in _TYPED_BY_PLAYERS if row[name]}
    return [row[name] for name in _COLUMNS]
