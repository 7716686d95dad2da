"""Cleaning up and exporting reports and the admins' log, and counting errors."""

from datetime import datetime, timedelta

from django.contrib.admin.models import LogEntry
from django.db.models import F

from game.core.days import today
from game.core.hooks import BaseHooks, Rows, Tasks
from game.models import ErrorCount, Player, Report
from game.moderation.log import log_entries_about, remove_name_from_log
from game.runtime.metrics import ErrorCounter
from game.runtime.threads import in_thread
from game.runtime.timers import every


class Hooks(BaseHooks):
    def clean_up(self, now: datetime) -> Rows:
        a_year_ago = now - timedelta(days=365)
        yield Report.objects.filter(handled=True, created_at__lt=a_year_ago)
        yield LogEntry.objects.filter(action_time__lt=a_year_ago)

    def background(self) -> Tasks:
        yield every(1, lambda: in_thread(_store_error_count))

    def export(self, player: Player) -> dict[str, object]:
        made = player.reports_made.values("reason", "note", "created_at", "handled")
        return {
            "reports_made": list(made),
            # The note is left out, as it could reveal who wrote the report.
            "reports": list(player.reports.values("reason", "created_at", "handled")),
            "measures": list(log_entries_about(player).values("action_time", "change_message")),
        }

    def forget(self, player: Player) -> None:
        remove_name_from_log(player=player)


def _store_error_count() -> None:
    """Adds this process's logged errors to the day's count, for the admin's first page."""
    if count := ErrorCounter.unstored:
        row = ErrorCount.objects.get_or_create(day=today())[0]
        ErrorCount.objects.filter(pk=row.pk).update(count=F("count") + count)
        ErrorCounter.unstored -= count
