"""A game is its seed plus its actions. The position in its row is a cache of that."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import pgettext_lazy

from game.engine import Phase, Position, Reason, Rules, deal
from game.engine.cards import DECK, EMPTY_BOARD
from game.engine.deals import MAX_SEED_LENGTH
from game.engine.progress import Act, Progress
from game.engine.rules import LIVES
from game.features import MODES, kinds
from game.models import notation
from game.models.ids import ID_LENGTH, new_id

if TYPE_CHECKING:
    from game.play.mode import Mode

TOP_SCORE = len(DECK)


class Outcome(models.TextChoices):
    WON = "won", pgettext_lazy("outcome", "Won")
    LOST = "lost", pgettext_lazy("outcome", "Lost")
    RESIGNED = "resigned", pgettext_lazy("outcome", "Gave up")
    ASSISTED = "assisted", pgettext_lazy("outcome", "With help")


_OPEN = Q(outcome="")
#: A relaxed game that was played without a connection can arrive while another is open.
_ONLY_ONE = _OPEN & ~Q(kind="relaxed")
_HAS_LIVES = Q(rules=Rules.LIVES.value) & ~_OPEN
GOING_ON = Q(phase__in=[Phase.PLACING.value, Phase.CLEARING.value])
TO_ANALYSE = Q(to_analyse=True, shown=True, player__isnull=False)
RESULT_FIELDS = ("score", "time_ms", "finished_at", "result_version")

# The database repeats three rules of the modes, for the kinds that are named here. It takes any
# other kind on trust, so that a new one needs no migration.
_CONTESTS = ["daily", "race", "tournament"]
_SEALED = ["random", "fair", "warmup", *_CONTESTS]
_CLASSIC_ONLY = ["random", "seed", "fair"]
_NEVER_EASY = [*_CLASSIC_ONLY, "practice", "warmup", *_CONTESTS]
_LOSS_IS_FINAL = [*_NEVER_EASY, "challenge"]


def kind_labels() -> dict[str, Promise]:
    return {kind: mode.label for kind, mode in MODES.items()}


def on_record() -> Q:
    """`Game.is_on_record`, for queries."""
    return Q(kind__in=kinds(lambda mode: mode.on_record), opening="") & ~Q(rules=Rules.EASY.value)


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    kind = models.CharField(max_length=12, choices=kind_labels)
    seed = models.CharField(max_length=MAX_SEED_LENGTH)
    rules = models.CharField(max_length=8, default=Rules.CLASSIC.value)
    #: Whether the seed may be shown.
    shown = models.BooleanField(default=False)
    #: The moves that were already made at version 0 of a practice game.
    opening = models.TextField(blank=True)
    daily = models.ForeignKey(
        "Daily", models.PROTECT, null=True, blank=True, related_name="games", db_index=False
    )
    race = models.ForeignKey(
        "Race", models.PROTECT, null=True, blank=True, related_name="games", db_index=False
    )
    tournament = models.ForeignKey(
        "Tournament", models.PROTECT, null=True, blank=True, related_name="games", db_index=False
    )
    #: An account keeps its game when the party is deleted.
    party = models.ForeignKey(
        "Party", models.SET_NULL, null=True, blank=True, related_name="games", db_index=False
    )

    player = models.ForeignKey(
        "Player", models.CASCADE, null=True, blank=True, related_name="games", db_index=False
    )
    #: The key of the guest who began it. It stays when the game joins an account.
    guest = models.CharField(max_length=32, blank=True)
    #: Whether its player has acted. Until then it counts for nothing. In a contest it is always
    #: true.
    played = models.BooleanField(default=False)
    #: Whether its result goes on the leaderboards.
    ranked = models.BooleanField(default=False)
    #: Whether an admin has struck its result. It then counts nowhere.
    voided = models.BooleanField(default=False)
    bot = models.BooleanField(default=False)
    #: Whether its player has had it listed, although its kind is not.
    audience = models.BooleanField(default=False, db_default=False)
    #: Whether its player came first in the party that it ended.
    won_party = models.BooleanField(default=False, db_default=False)

    version = models.PositiveSmallIntegerField(default=0)
    #: Rises with the version, and with any other change that a viewer sees: see `revisions`.
    revision = models.PositiveIntegerField(default=0)
    phase = models.CharField(max_length=8, default=Phase.PLACING.value)
    reason = models.CharField(max_length=8, blank=True)
    board = models.CharField(max_length=47, default=notation.write_cards(EMPTY_BOARD))
    removed = models.CharField(max_length=119, blank=True)
    line = models.TextField(blank=True)
    #: The most cards that were ever turned: an undo does not make a player forget one.
    seen = models.PositiveSmallIntegerField(default=1)
    #: The newest action's `type`, `cells` and `why`.
    last = models.JSONField(null=True, blank=True)
    #: Whether its player has finished a turn. Nobody may know the next card until this is cleared.
    waiting = models.BooleanField(default=False, db_default=False)

    created_at = models.DateTimeField(default=timezone.now)
    #: When the clock started. If the server's clock is set back, this moves back with it.
    started_at = models.DateTimeField(null=True, blank=True)
    #: When its player last acted.
    moved_at = models.DateTimeField(null=True, blank=True)
    #: When its contest ends. The deadline never moves past it.
    closes_at = models.DateTimeField(null=True, blank=True)
    #: When it is resigned, unless its player acts before.
    deadline = models.DateTimeField(null=True, blank=True)

    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)
    score = models.PositiveSmallIntegerField(null=True, blank=True)
    #: The lives that were left at the result, under rules that have any.
    lives = models.PositiveSmallIntegerField(null=True, blank=True)
    time_ms = models.PositiveBigIntegerField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    result_version = models.PositiveSmallIntegerField(null=True, blank=True)
    #: From 0 to 1: how well it was played up to the result, once that has been analysed.
    accuracy = models.FloatField(null=True, blank=True)
    #: Whether it still needs its accuracy and `Review`, which wait for an account and the seed.
    to_analyse = models.BooleanField(default=False)

    #: A cache of `progress`, with the columns that it was parsed from.
    _parsed: tuple[tuple[str, ...], Progress] | None = None

    class Meta:
        indexes = [
            models.Index(name="game_history", fields=["player", "-created_at"]),
            models.Index(name="game_of_player_on_seed", fields=["player", "seed"]),
            # Without `player` in this index, SQLite would prefer the slower `game_history`.
            models.Index(
                name="game_of_guest",
                fields=["guest", "player", "-created_at"],
                condition=Q(player=None),
            ),
            models.Index(
                name="game_open", fields=["player", "outcome", "-created_at"], condition=_OPEN
            ),
            models.Index(
                name="game_of_player_by_day",
                fields=["player", "kind", "daily"],
                condition=Q(daily__isnull=False),
            ),
            models.Index(name="game_of_race", fields=["race"], condition=Q(race__isnull=False)),
            models.Index(
                name="game_of_party", fields=["party", "waiting"], condition=Q(party__isnull=False)
            ),
            models.Index(name="game_due", fields=["deadline"], condition=Q(deadline__isnull=False)),
            models.Index(name="game_to_analyse", fields=["finished_at"], condition=TO_ANALYSE),
            models.Index(name="game_untouched", fields=["finished_at"], condition=Q(played=False)),
            models.Index(name="game_moved", fields=["moved_at"]),
        ]
        constraints = [
            models.UniqueConstraint(
                name="one_open_game_per_account_and_kind",
                fields=["player", "kind"],
                condition=_ONLY_ONE & Q(guest="", tournament=None),
            ),
            models.UniqueConstraint(
                name="one_open_game_per_guest_and_kind",
                fields=["guest", "kind"],
                condition=_ONLY_ONE & ~Q(guest=""),
            ),
            models.UniqueConstraint(
                name="one_try_per_daily",
                fields=["daily", "player"],
                condition=Q(daily__isnull=False),
            ),
            models.UniqueConstraint(
                name="one_try_per_deal_of_a_tournament",
                fields=["tournament", "player", "seed"],
                condition=Q(tournament__isnull=False),
            ),
            models.CheckConstraint(
                name="tournament_game_has_its_tournament",
                condition=Q(kind="tournament", tournament__isnull=False)
                | (~Q(kind="tournament") & Q(tournament=None)),
            ),
            models.CheckConstraint(
                name="daily_game_has_its_day",
                condition=Q(kind="daily", daily__isnull=False) | (~Q(kind="daily") & Q(daily=None)),
            ),
            models.CheckConstraint(
                name="race_game_has_its_race",
                condition=Q(kind="race", race__isnull=False) | (~Q(kind="race") & Q(race=None)),
            ),
            models.CheckConstraint(
                name="guest_game_is_unranked", condition=Q(guest="") | Q(ranked=False)
            ),
            models.CheckConstraint(
                name="seed_is_sealed_until_the_result",
                condition=Q(shown=False) | ~_OPEN | ~Q(kind__in=_SEALED),
            ),
            models.CheckConstraint(
                name="only_a_loss_has_a_reason",
                condition=Q(phase=Phase.LOST.value, reason__in=[reason.value for reason in Reason])
                | Q(phase__in=[p.value for p in Phase if p is not Phase.LOST], reason=""),
            ),
            models.CheckConstraint(
                name="game_that_is_over_has_a_result",
                condition=~_OPEN
                | GOING_ON
                | (Q(phase=Phase.LOST.value) & ~Q(kind__in=_LOSS_IS_FINAL)),
            ),
            models.CheckConstraint(
                name="rules_suit_the_kind",
                condition=Q(rules=Rules.CLASSIC.value)
                | (Q(rules=Rules.LIVES.value) & ~Q(kind__in=_CLASSIC_ONLY))
                | (Q(rules=Rules.EASY.value) & ~Q(kind__in=_NEVER_EASY)),
            ),
            models.CheckConstraint(
                name="result_has_lives_if_its_rules_do",
                condition=(Q(lives__isnull=False, lives__lte=LIVES) & _HAS_LIVES)
                | (Q(lives=None) & ~_HAS_LIVES),
            ),
            models.CheckConstraint(
                name="game_has_a_whole_result_or_a_deadline",
                condition=(_OPEN & Q(deadline__isnull=False, **dict.fromkeys(RESULT_FIELDS)))
                | Q(
                    outcome__in=Outcome.values,
                    deadline=None,
                    result_version__lte=F("version"),
                    **{f"{field}__isnull": False for field in RESULT_FIELDS},
                ),
            ),
            models.CheckConstraint(
                name="only_a_win_scores_52",
                condition=Q(outcome=Outcome.WON, score=TOP_SCORE)
                | (~Q(outcome=Outcome.WON) & (Q(score=None) | Q(score__lt=TOP_SCORE))),
            ),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def mode(self) -> "Mode":
        return MODES[self.kind]

    @property
    def heading(self) -> str:
        return self.mode.heading(self)

    @property
    def is_on_record(self) -> bool:
        """A game under the easy rules, or from the middle of another game, is never on record."""
        return self.mode.on_record and self.rules != Rules.EASY and not self.opening

    @property
    def counts_for_skill(self) -> bool:
        """Whether it will count, once its seed is shown and provided that its player has acted."""
        return self.ranked and self.mode.sealed

    @property
    def moved_before_result(self) -> bool:
        """This takes a query only if the score is 0."""
        return bool(self.score) or placements_up_to(self.pk, self.result_version).exists()

    @property
    def position(self) -> Position:
        board, removed = notation.read_board(self.board), notation.read_cards(self.removed)
        placed = len(board) - board.count(None) + len(removed)
        reason = Reason(self.reason) if self.reason else None
        stock, lives = deal(self.seed)[placed:], None
        if self.rules == Rules.LIVES:
            # Each life that was spent took one more placement.
            lives = LIVES + placed - notation.count_placements(self.line)
            if stock and stock[0] in board:
                # This face card has just pushed a number card back into the hand.
                stock = tuple(card for card in deal(self.seed) if card not in board + removed)
        return Position(board, stock, removed, Phase(self.phase), reason, Rules(self.rules), lives)

    @property
    def progress(self) -> Progress:
        if self._parsed is None or self._parsed[0] != self._columns():
            self._parsed = self._columns(), Progress(self.position, notation.read_moves(self.line))
        return self._parsed[1]

    @progress.setter
    def progress(self, progress: Progress) -> None:
        position = progress.position
        self.phase, self.reason = position.phase, position.reason or ""
        self.board = notation.write_cards(position.board)
        self.removed = notation.write_cards(position.removed)
        self.line = notation.write_moves(progress.line)
        self.seen = max(self.seen, position.turned)
        self._parsed = self._columns(), progress

    def _columns(self) -> tuple[str, ...]:
        return self.seed, self.line, self.board, self.removed, self.phase, self.reason

    def is_overdue(self, now: datetime) -> bool:
        return self.deadline is not None and self.deadline <= now

    def deadline_after(self, at: datetime) -> datetime:
        idle = at + self.mode.idle_limit
        return min(idle, self.closes_at or idle)

    def clock_ms(self, at: datetime) -> int:
        """The time played up to `at`. It is never less than it was at the newest action."""
        at = max(at, self.moved_at or at)
        return max(0, (at - (self.started_at or at)) // timedelta(milliseconds=1))

    def note_activity(self, at: datetime) -> None:
        """Notes that its player has acted, and corrects for a server clock that was set back."""
        if self.started_at and not self.outcome:
            self.started_at -= max(timedelta(), (self.moved_at or self.started_at) - at)
        self.played, self.moved_at = True, at

    @property
    def has_new_result(self) -> bool:
        """Whether its newest action wrote the result."""
        return self.result_version == self.version


class Action(models.Model):
    """One accepted action. Rows are only ever added."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="actions", db_index=False)
    #: The version that it made.
    version = models.PositiveSmallIntegerField()
    type = models.CharField(max_length=6)
    #: The cells that were played, taken back or advised.
    cells = models.JSONField(default=list, blank=True)
    #: For a hint, the advisor's reason.
    why = models.JSONField(null=True, blank=True)
    at = models.DateTimeField()
    #: The game's clock then.
    clock_ms = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_action_per_version", fields=["game", "version"]),
            models.CheckConstraint(name="actions_count_from_1", condition=Q(version__gte=1)),
            models.CheckConstraint(
                name="action_type_is_known", condition=Q(type__in=[act.value for act in Act])
            ),
        ]


def placements_up_to(game: Any, version: Any) -> models.QuerySet[Action]:
    """Takes values or `OuterRef`s. A game has a move before its result if this finds any."""
    return Action.objects.filter(game=game, type=Act.PLACE, version__lte=version)


class FairSeed(models.Model):
    """A sealed seed whose deal a simulated player wins, found before anyone asked for it."""

    seed = models.CharField(primary_key=True, max_length=32)
    #: The stock that it is in. See `Stock.winner`.
    advisor = models.CharField(max_length=16)


class Answer(models.Model):
    #: The game whose score is to be beaten.
    challenge = models.ForeignKey("Game", models.CASCADE, related_name="answers", db_index=False)
    game = models.ForeignKey("Game", models.CASCADE, related_name="answering")

    class Meta:
        constraints = [models.UniqueConstraint(name="answers_once", fields=["challenge", "game"])]
