"""Days and weeks. They begin by the site's time zone, whatever a device thinks."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

#: How long after its day a daily game can still be finished.
GRACE = timedelta(hours=1)


def day_of(moment: datetime) -> date:
    return timezone.localdate(moment, timezone.get_default_timezone())


def today() -> date:
    return day_of(timezone.now())


def end_of(day: date) -> datetime:
    """The midnight after a day. It is in UTC, so adding hours works when the clocks change."""
    zone = timezone.get_default_timezone()
    return datetime.combine(day + timedelta(days=1), time(), zone).astimezone(UTC)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())
