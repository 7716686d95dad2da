"""Accounts, and the tokens that programs use in their name."""

import unicodedata
from datetime import timedelta
from hashlib import sha256
from typing import Any, ClassVar

import regex
from django.conf import settings
from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.models.ids import ID_LENGTH
from game.models.names import LONGEST_FOLDED_NAME, fold_name, skeleton, tidy_name, validate_name
from game.refusals import Code, Refusal

#: How long a login lasts for an account that can log in only through the provider.
PROVIDER_LOGIN_LIFETIME = timedelta(hours=12)


def no_password_here() -> Refusal:
    message = _("This account logs in with %(name)s only, and cannot have a password.")
    return Refusal(Code.ILLEGAL, message % {"name": settings.KINGSITE_OIDC_NAME})


def _composed(password: str | None) -> str | None:
    """Keyboards give "ü" as one character, or as "u" and its dots."""
    return password and unicodedata.normalize("NFC", password)


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        """Also finds a former name, so that `createsuperuser` sees it as taken."""
        return self.get(pk__in=self.called(username or "").order_by("-former_username")[:1])

    def called(self, name: str) -> models.QuerySet["Player"]:
        """Whoever logs in by this name, in any spelling."""
        folded = fold_name(name)
        # No name has these, and PostgreSQL raises an error on NUL.
        if not folded or regex.search(r"[\s\p{Cc}\p{Cs}]", folded):
            return self.none()
        # The first condition lets an index narrow the search to renamed accounts.
        later = Q(former_username__gt="", later_usernames__contains=f" {folded} ")
        return self.filter(Q(username=folded) | Q(former_username=folded) | later)

    def of_provider(self) -> models.QuerySet["Player"]:
        """Those for whom the provider is the only way in. A superuser keeps their password."""
        if settings.KINGSITE_SIGNUP != "provider":
            return self.none()
        connected = self.filter(socialaccount__isnull=False)
        return connected.filter(Q(is_superuser=False) | Q(password__startswith="!"))

    def admitted(self) -> models.QuerySet["Player"]:
        """Accounts that can act: they are neither locked out nor overdue at the provider."""
        confirmed = self.filter(
            socialaccount__provider=settings.KINGSITE_OIDC_ISSUER,
            socialaccount__last_login__gt=timezone.now() - PROVIDER_LOGIN_LIFETIME,
        )
        overdue = self.of_provider().exclude(pk__in=confirmed)
        return self.filter(is_active=True).exclude(pk__in=overdue)


# mypy cannot resolve the relation `mails`, whose model comes from a library without types.
class Player(AbstractUser):  # type: ignore[django-manager-missing]
    #: `name` in the one spelling by which an account is found. That can be longer than `name`.
    username = models.CharField(
        max_length=LONGEST_FOLDED_NAME, unique=True, validators=[validate_name]
    )
    name = models.CharField(max_length=24, blank=True)
    #: The same for all names that look alike. Old accounts can share one.
    skeleton = models.TextField(db_index=True, default="", editable=False)
    #: The `username` before an admin first changed it. Its owner can still log in by it.
    former_username = models.CharField(
        max_length=LONGEST_FOLDED_NAME, blank=True, db_index=True, editable=False
    )
    #: The usernames that later renamings replaced, between spaces. They still log in too.
    later_usernames = models.TextField(blank=True, editable=False)
    #: The `name` that undoing the renaming gives back.
    former_name = models.CharField(max_length=24, blank=True, editable=False)
    #: The code of the admin's or club's invitation that it signed up with, if that is known.
    invitation = models.CharField(max_length=ID_LENGTH, blank=True, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    barred = models.BooleanField(default=False, help_text="Left out of every leaderboard.")
    listed = models.BooleanField(default=True, help_text="Games appear in the lobby and on TV.")

    #: The race rating as it is shown; none before the first rated race.
    rating = models.IntegerField(null=True, blank=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    REQUIRED_FIELDS = []

    #: True from `set_password` until the save, at which `accounts.mail` ends other logins.
    has_new_password = False
    #: True if the owner sets a first password. Their provider then stays connected.
    keeps_provider = False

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
        # Without this, saving would bring back an account that was deleted meanwhile.
        kwargs.setdefault("force_update", not self._state.adding)
        # The new password and the end of the other logins are committed together.
        with transaction.atomic(savepoint=False):
            super().save(*args, **kwargs)
        self.has_new_password = False

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return tidy_name(username) if isinstance(username, str) else username

    @property
    def is_on_show(self) -> bool:
        """Whether its name and its games may appear on other sites."""
        return self.listed and self.is_active and not self.barred

    @property
    def is_providers(self) -> bool:
        return Player.objects.of_provider().filter(pk=self.pk).exists()

    def has_usable_password(self) -> bool:
        return super().has_usable_password() and not self.is_providers

    def check_may_get_password(self) -> None:
        """Refuses an account of the present provider. One from a former provider may get one."""
        present = Player.objects.filter(socialaccount__provider=settings.KINGSITE_OIDC_ISSUER)
        if self.is_providers and present.filter(pk=self.pk).exists():
            raise no_password_here()

    def set_password(self, raw_password: str | None) -> None:
        self.check_may_get_password()
        super().set_password(_composed(raw_password))
        self.has_new_password = True

    def check_password(self, raw_password: str | None) -> bool:
        def upgrade(raw_password: str) -> None:
            self.password = make_password(_composed(raw_password))
            self.save(update_fields=["password"])

        # Some stored hashes are of the password as it was typed, and not composed.
        spellings = dict.fromkeys([_composed(raw_password), raw_password])
        is_right = any(check_password(each, self.password, upgrade) for each in spellings)
        return is_right and not self.is_providers

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


class Token(models.Model):
    """Only the digest is kept. A token is long and random, so a fast hash is enough."""

    LONGEST_LABEL = 40

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=LONGEST_LABEL, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label

    @staticmethod
    def digest_of(token: str) -> str:
        return sha256(token.encode(errors="replace")).hexdigest()
