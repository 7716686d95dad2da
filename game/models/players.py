"""Accounts, and the tokens that programs use in their name."""

from hashlib import sha256
from typing import Any, ClassVar

from django.contrib.auth.hashers import check_password
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils import timezone

from game.models.names import fold_name, skeleton, tidy_name
from game.models.names import validate_name as validate_name  # The first migration looks here.


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username=fold_name(username or ""))


class Player(AbstractUser):
    #: `name`, folded: the one spelling by which an account is found. Folding can lengthen it.
    username = models.CharField(max_length=96, unique=True, validators=[validate_name])
    name = models.CharField(max_length=24, blank=True)
    #: What `name` looks like. Accounts from before this was checked can share one.
    skeleton = models.TextField(db_index=True, default="", editable=False)
    #: The `username` before an admin first changed it. Its owner can still log in by it.
    former_username = models.CharField(max_length=96, blank=True, db_index=True, editable=False)
    #: "new:old", once the password's hash has been upgraded: other devices stay logged in by it.
    session_alias = models.CharField(max_length=129, blank=True, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    barred = models.BooleanField(default=False, help_text="Left out of every table.")
    listed = models.BooleanField(default=True, help_text="Games appear in the lobby and on TV.")

    #: The race rating as it is shown; none before the first rated race.
    rating = models.IntegerField(null=True, blank=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    REQUIRED_FIELDS = []

    class Meta:
        indexes = [
            models.Index(name="player_barred", fields=["id"], condition=models.Q(barred=True)),
        ]
        constraints = [
            models.CheckConstraint(name="player_has_a_name", condition=~models.Q(name="")),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if fold_name(self.name) != fold_name(self.username):
            self.name = tidy_name(self.username)
        self.username = fold_name(self.username)
        self.skeleton = skeleton(self.name)
        super().save(*args, **kwargs)

    def check_password(self, raw_password: str | None) -> bool:
        def upgrade(raw_password: str) -> None:
            known_as = self.get_session_auth_hash()
            self.set_password(raw_password)
            self.session_alias = f"{super(Player, self).get_session_auth_hash()}:{known_as}"
            self.save(update_fields=["password", "session_alias"])

        return check_password(raw_password, self.password, upgrade)

    def get_session_auth_hash(self) -> str:
        of_password = super().get_session_auth_hash()
        upgraded, _colon, known_as = self.session_alias.partition(":")
        return known_as if upgraded == of_password else of_password

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


class Token(models.Model):
    """Only the digest is kept. A token is long and random, so a fast hash is enough."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label

    @staticmethod
    def digest_of(token: str) -> str:
        return sha256(token.encode(errors="replace")).hexdigest()
