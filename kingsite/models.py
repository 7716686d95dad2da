"""The models for hosting: the daily backup and the mail queue."""

from typing import Any

from django.conf import settings
from django.db import models
from post_office.models import STATUS, Email


class DailyBackup(models.Model):
    """One row, through which all workers and hosts of a site agree on who makes the backup."""

    #: Set while a backup is being made, and after one has failed.
    started_at = models.DateTimeField(null=True)
    made_at = models.DateTimeField(null=True)
    #: The folder and the host that have the newest one.
    place = models.TextField(blank=True)
    failure = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.made_at} in {self.place}"


class Mail(Email):
    """A mail in django-post-office's queue, to one address. It is deleted once it is sent.

    Its `message` is encrypted, as it may hold a link that opens the account.
    """

    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="mails"
    )
    #: When and why the last try failed, if there was one.
    failed_at = models.DateTimeField(null=True)
    reason = models.TextField(blank=True)

    objects = models.Manager["Mail"]()

    class Meta:
        verbose_name = "unsent mail"
        verbose_name_plural = "unsent mail"

    def __str__(self) -> str:
        return f"{self.subject}, to {self.masked_address}"

    @property
    def address(self) -> str:
        # The library takes any comma for the start of another address.
        return ",".join(self.to)

    @property
    def masked_address(self) -> str:
        """Admins and the log see only the first letter and the domain."""
        return f"{self.address[:1]}***@{self.address.rpartition('@')[2]}"

    @property
    def has_failed(self) -> bool:
        return bool(self.status == STATUS.failed)

    def full_clean(self, *args: Any, **options: Any) -> None:
        """Skips validation, so that a bad address fails in the queue, where the host sees it."""
