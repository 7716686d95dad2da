"""All of one player's games, a batch at a time, for them to take away."""

from collections import defaultdict
from datetime import date, datetime

from game.core.hooks import all_hooks
from game.core.schemas import Schema
from game.engine import seal
from game.engine.progress import Act
from game.engine.skill import Mistake
from game.models import Action, Game, Player, notation

BATCH = 200


class ExportedAction(Schema):
    type: Act
    cells: tuple[int, ...]
    at: datetime
    #: The game's clock then.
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
    #: None while it is sealed, also for its own player.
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


def account_data(player: Player) -> dict[str, object]:
    """What the features store of an account, beside its games."""
    return {name: data for hooks in all_hooks() for name, data in hooks.export(player).items()}


def game_ids(player: Player) -> list[str]:
    """Oldest first."""
    games = player.games.filter(played=True).order_by("created_at")
    return list(games.values_list("id", flat=True))


def exported(player: Player, ids: list[str], *, with_actions: bool) -> list[ExportedGame]:
    actions: defaultdict[str, list[ExportedAction]] = defaultdict(list)
    if with_actions:
        rows = Action.objects.filter(game__in=ids).order_by("game", "version")
        for row in rows.values("game", *ExportedAction.model_fields):
            actions[row["game"]].append(ExportedAction.model_validate(row))
    games = Game.objects.filter(pk__in=ids).select_related("review").order_by("created_at")
    return [_exported(game, player, actions[game.id]) for game in games]


def _exported(game: Game, player: Player, actions: list[ExportedAction]) -> ExportedGame:
    return ExportedGame.of(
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
        actions=actions,
        review=ExportedReview.of(game.review) if hasattr(game, "review") else None,
    )
