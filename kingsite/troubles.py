"""Describes failed backups and mails, for the admin's first page and `kingsite doctor`."""

from datetime import timedelta

from django import template
from django.conf import settings
from django.utils import timezone

from kingsite.models import DailyBackup, Mail

register = template.Library()


@register.simple_tag
def backup_trouble() -> str:
    last = DailyBackup.objects.exclude(failure="").first() if settings.KINGSITE_BACKUPS else None
    return f"The daily backup has failed: {last.failure}" if last else ""


@register.simple_tag
def mail_trouble() -> str:
    """Describes the mail that has failed to send within the last three days."""
    unsent = Mail.objects.filter(failed_at__gt=timezone.now() - timedelta(days=3))
    if (newest := unsent.order_by("failed_at").last()) is None:
        return ""
    count = "One mail has" if (number := unsent.count()) == 1 else f"{number} mails have"
    return f"{count} not been sent. The last reason: {newest.reason}"
