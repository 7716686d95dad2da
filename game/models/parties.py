"""Parties, and who has a seat in them."""

from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from game.engine import deal
from game.models.ids import ID_LENGTH, new_id
from game.models.names import NAME_LENGTHS
from game.models.races import STRENGTH_NAMES

CODE_LENGTH = 6


class Stage(models.TextChoices):
    WAITING = "waiting"
    #: These two are the sorts of turn.
    PLACING = "placing"
    CLEARING = "clearing"
    #: Between two deals.
    BREAK = "break"
    FINISHED = "finished"


TURNS = (Stage.PLACING, Stage.CLEARING)


class Party(models.Model):
    MOST_PLAYERS = 100
    DEALS = range(1, 6)
    SECONDS = range(3, 31)
    #: It is deleted this long after its end, and with it the names that were typed.
    KEPT_FOR = timedelta(days=30)

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    #: What players type to join. It passes on to `next`.
    code = models.CharField(max_length=CODE_LENGTH, null=True, blank=True, unique=True)
    #: Whether it is public. It then has one deal, no host and no code.
    open_table = models.BooleanField(default=False)
    host = models.ForeignKey(
        "Player", models.SET_NULL, null=True, blank=True, related_name="hosted_parties"
    )
    #: The key of the guest who hosts it. It counts only while there is no `host`.
    host_guest = models.CharField(max_length=32, blank=True, db_index=True)
    #: The club whose page offers it.
    club = models.ForeignKey("Club", models.SET_NULL, null=True, blank=True, related_name="parties")
    #: The party in which its room went on.
    next = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")

    deals = models.PositiveSmallIntegerField()
    #: The time limit for placing a card.
    seconds = models.PositiveSmallIntegerField()
    given_names = models.BooleanField(default=False)
    door_open = models.BooleanField(default=True)

    #: Rises with each change to it or to its seats.
    revision = models.PositiveIntegerField(default=0)
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.WAITING)
    #: One for each deal so far. The last is sealed until its deal is over.
    seeds = models.JSONField(default=list, blank=True)
    #: The present turn, and how many cards have been turned, both within the present deal.
    turn = models.PositiveSmallIntegerField(default=0)
    turned = models.PositiveSmallIntegerField(default=0)
    paused = models.BooleanField(default=False)
    #: When the clock of the present turn, break, pause or countdown started, and when it runs out.
    began_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)

    #: Each seat's `Tally` by the seat's id. They are here so that a turn writes one row, not 100.
    tallies = models.JSONField(default=dict, blank=True)
    #: A `LastTurn`, and the `Review` of a deal that is over.
    last_turn = models.JSONField(null=True, blank=True)
    review = models.JSONField(null=True, blank=True)
    to_review = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "parties"
        indexes = [
            models.Index(name="party_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(name="party_to_review", fields=["id"], condition=Q(to_review=True)),
        ]
        constraints = [
            models.UniqueConstraint(
                name="one_open_table",
                fields=["open_table"],
                condition=Q(open_table=True, finished_at=None),
            ),
            models.CheckConstraint(
                name="open_table_has_no_host_and_no_code",
                condition=Q(open_table=False) | Q(code=None, host=None, host_guest=""),
            ),
            models.CheckConstraint(
                name="running_party_has_a_deadline",
                condition=Q(stage=Stage.WAITING, finished_at=None)
                | Q(stage__in=[*TURNS, Stage.BREAK], due_at__isnull=False, finished_at=None)
                | Q(stage=Stage.FINISHED, due_at=None, finished_at__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def card(self) -> str | None:
        """The card of the present turn, unless that is a clearing."""
        return deal(self.seeds[-1])[self.turned - 1] if self.stage == Stage.PLACING else None

    @property
    def host_key(self) -> str:
        """The host's `Viewer.key`. It is empty if there is no host."""
        return str(self.host_id or self.host_guest)


class Seat(models.Model):
    """An account's, a guest's or the advisor's. Seats are in the order of arrival."""

    class Gone(models.TextChoices):
        LEFT = "left"
        #: By the host. The seat is kept, so that its owner cannot join again.
        REMOVED = "removed"

    party = models.ForeignKey(Party, models.CASCADE, related_name="seats")
    player = models.ForeignKey(
        "Player", models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    guest = models.CharField(max_length=32, blank=True, db_index=True)
    advisor = models.PositiveSmallIntegerField(null=True, blank=True, choices=STRENGTH_NAMES)
    #: The advisor's moves in the present deal. They are as secret as the seed.
    plan = models.TextField(blank=True)
    name = models.CharField(max_length=NAME_LENGTHS[-1], blank=True)
    #: Whether it is the advisor's, or was taken by token.
    bot = models.BooleanField(default=False)
    #: Its game in the present deal.
    game = models.OneToOneField("Game", models.SET_NULL, null=True, blank=True, related_name="seat")
    #: Whether a turn waits for its move.
    awaited = models.BooleanField(default=True)
    gone = models.CharField(max_length=7, choices=Gone, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(name="one_seat_per_account", fields=["party", "player"]),
            models.UniqueConstraint(
                name="one_seat_per_guest", fields=["party", "guest"], condition=~Q(guest="")
            ),
            models.CheckConstraint(
                name="only_a_present_player_is_awaited",
                condition=Q(awaited=False) | Q(advisor=None, gone=""),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        """Its owner's `Viewer.key`. It is empty for the advisor and for a deleted account."""
        return str(self.player_id or self.guest)
