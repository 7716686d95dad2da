"""All of one player's games, a batch at a time, for them to take away."""

from collections import defaultdict
from datetime import date, datetime

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.db.models import F, Q

from game.accounts.selectors import measures_on
from game.core.schemas import Schema
from game.engine import seal
from game.engine.progress import Act
from game.engine.skill import Mistake
from game.models import Action, Answer, Game, Player, Skill, Tournament, notation

BATCH = 200


class ExportedAction(Schema):
    type: Act
    cells: tuple[int, ...]
    at: datetime
    #: The game's clock then, if that was stored.
    clock_ms: int | None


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


class ExportedAnswer(Schema):
    puzzle: str
    at: datetime
    cells: tuple[int, ...]
    correct: bool
    rating: float
    streak: int


def figures(player: Player) -> dict[str, object]:
    """What is stored of an account beside its games."""
    answers = player.attempts.exclude(correct=None).order_by("at")
    own = (
        "name",
        "former_name",
        "former_username",
        "later_usernames",
        "date_joined",
        "last_login",
        "rating",
        "listed",
        "barred",
    )
    return {
        "account": Player.objects.values(*own, "is_active", "is_staff").get(pk=player.pk),
        "addresses": list(EmailAddress.objects.filter(user=player).values("email", "verified")),
        "provider": list(
            SocialAccount.objects.filter(user=player).values(
                "uid", "date_joined", "last_login", issuer=F("provider")
            )
        ),
        # Without the text, which may hold a link that opens the account.
        "unsent_mail": list(player.mails.values("to", "subject", "created", "reason")),
        "tokens": list(player.tokens.values("label", "created_at")),
        "races": list(
            player.racers.values("race", "game", "place", "rating_before", "rating_after")
        ),
        "reports_made": list(player.reports_made.values("reason", "note", "created_at", "handled")),
        # Without the note, which could tell who wrote it.
        "reports": list(player.reports.values("reason", "created_at", "handled")),
        "measures": list(measures_on(player).values("action_time", "change_message")),
        "skill": Skill.objects.filter(player=player).values_list("value", flat=True).first(),
        "puzzles": [ExportedAnswer.of(answer) for answer in answers],
        "clubs": list(player.memberships.values("club", "owns", "joined_at", name=F("club__name"))),
        "past_weeks": list(player.kept_places.order_by("monday").values("club", "monday")),
        "answers": list(Answer.objects.filter(game__player=player).values("game", "challenge")),
        "following": list(player.follows.values_list("player__name", flat=True)),
        "tournaments": list(
            Tournament.objects.filter(
                Q(maker=player) | Q(pk__in=player.entrances.values("tournament"))
            )
            .order_by("starts_at")
            .values("id", "name", "starts_at", "ends_at", made=Q(maker=player))
        ),
        "notices": list(
            player.notices.values("kind", "at", "seen", "club", "race", "tournament", "game")
        ),
    }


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
