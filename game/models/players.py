"""Accounts, and the tokens that programs use in their name."""

import unicodedata
from hashlib import sha256
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from game.engine.spelling import first_stranger
from game.wording import quoted

NAME_LENGTHS = range(2, 25)


def tidy_name(typed: str) -> str:
    """A name as it is shown."""
    return unicodedata.normalize("NFKC", typed).strip()


def fold_name(typed: str) -> str:
    """What all spellings of one name share. SQLite itself folds the case of ASCII only."""
    # allauth looks names up in lower case, and some scripts fold to upper case.
    return tidy_name(tidy_name(typed).casefold()).lower()


def validate_name(typed: str) -> None:
    name = tidy_name(typed)
    if (character := first_stranger(name, allowed="-_")) is not None:
        message = _("A name can have letters, digits, “-” and “_”, but not %(character)s.")
        raise ValidationError(message, "character", {"character": quoted(character)})
    if len(name) not in NAME_LENGTHS:
        message = _("A name has 2 to 24 characters. This one has %(length)s.")
        raise ValidationError(message, "length", {"length": len(name)})


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username=fold_name(username or ""))


class Player(AbstractUser):
    #: `name`, folded: the one spelling by which an account is found. Folding can lengthen it.
    username = models.CharField(max_length=96, unique=True, validators=[validate_name])
    name = models.CharField(max_length=24, blank=True)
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
        super().save(*args, **kwargs)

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
