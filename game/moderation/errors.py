"""Adding a process's logged errors to the day's count, for the admin's first page."""

from django.db.models import F

from game.core.days import today
from game.models import ErrorCount
from game.runtime.metrics import ErrorCounter


def store_count() -> None:
    if count := ErrorCounter.unstored:
        row = ErrorCount.objects.get_or_create(day=today())[0]
        ErrorCount.objects.filter(pk=row.pk).update(count=F("count") + count)
        ErrorCounter.unstored -= count
