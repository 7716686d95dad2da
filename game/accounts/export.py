"""Downloading an account's data. It is streamed, so a long history needs no more memory."""

from collections import defaultdict
from collections.abc import AsyncIterator
from datetime import date, datetime

from asgiref.sync import sync_to_async
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from pydantic_core import to_json

from game.core.hooks import all_hooks
from game.core.schemas import Schema
from game.engine import seal
from game.engine.progress import Act
from game.engine.skill import Mistake
from game.models import Action, Game, Player, notation
from game.runtime import limits
from game.web.spreadsheets import CONTENT_TYPE, HEADINGS, Sheet, as_text
from game.web.viewers import account_of

BATCH = 200


_EXPORTS = limits.Limit("exports", per_second=1 / 30, burst=10)
_TYPED_BY_PLAYERS = ("player", "seed")


class ExportedAction(Schema):
    type: Act
    cells: tuple[int, ...]
    at: datetime
    #: The game's clock at this action.
    clock_ms: int


class ExportedReview(Schema):
    counts: bool
    at_stake: float
    thrown: float
    fair: bool
    stopped: bool
    hard: int
    matched: int
    mistakes: list[Mistake]


class ExportedGame(Schema):
    id: str
    player: str
    kind: str
    #: None while the deal is sealed, even for the game's own player.
    seed: str | None
    seal: str | None
    day: date | None
    race: str | None
    created_at: datetime
    finished_at: datetime | None
    outcome: str | None
    score: int | None
    time_ms: int | None
    accuracy: float | None
    ranked: bool
    bot: bool
    #: The moves that a practice game began with.
    opening: list[tuple[int, ...]]
    actions: list[ExportedAction]
    review: ExportedReview | None
    rules: str
    voided: bool
    tournament: str | None


_NESTED_FIELDS = ("opening", "actions", "review")
_COLUMNS = [name for name in ExportedGame.model_fields if name not in _NESTED_FIELDS]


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
            yield separator + game.model_dump_json()
            separator = ",\n"
    yield "\n]"
    for name, value in (await sync_to_async(account_data)(player)).items():
        yield f',\n"{name}": {to_json(value).decode()}'
    yield "}\n"


async def _csv(player: Player, sheet: Sheet, headings: list[str]) -> AsyncIterator[str]:
    yield sheet.head(headings)
    async for games in _batches(player, with_actions=False):
        yield sheet.lines(map(_cells, games))


def _cells(game: ExportedGame) -> list[object]:
    row = game.model_dump()
    row |= {name: as_text(row[name]) for name in _TYPED_BY_PLAYERS if row[name]}
    return [row[name] for name in _COLUMNS]


async def _batches(player: Player, *, with_actions: bool) -> AsyncIterator[list[ExportedGame]]:
    games = player.games.filter(played=True).order_by("created_at")
    ids = [game_id async for game_id in games.values_list("id", flat=True)]
    for start in range(0, len(ids), BATCH):
        yield await _read_games(player, ids[start : start + BATCH], with_actions=with_actions)


@sync_to_async
def _read_games(player: Player, ids: list[str], *, with_actions: bool) -> list[ExportedGame]:
    actions: defaultdict[str, list[ExportedAction]] = defaultdict(list)
    if with_actions:
        rows = Action.objects.filter(game__in=ids).order_by("game", "version")
        for row in rows.values("game", *ExportedAction.model_fields):
            actions[row["game"]].append(ExportedAction.model_validate(row))
    return [
        ExportedGame.of(
            game,
            player=player.name,
            seed=game.seed if game.shown else None,
            seal=seal(game.seed) if game.mode.sealed else None,
            day=game.daily_id,
            race=game.race_id,
            tournament=game.tournament_id,
            outcome=game.outcome or None,
            accuracy=game.accuracy if game.shown else None,
            opening=[move.cells for move in notation.read_moves(game.opening)],
            actions=actions[game.id],
            review=ExportedReview.of(game.review) if hasattr(game, "review") else None,
        )
        for game in Game.objects.filter(pk__in=ids).select_related("review").order_by("created_at")
    ]
