"""The admin's pages for reports, and for the log of what admins have done."""

from collections.abc import Iterable

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.timezone import localdate

from game.models import Player, Report
from game.moderation.admin import base


@admin.register(Report)
class ReportAdmin(base.ModerationActions, base.NoDeleting, base.ReadOnlyAdmin):
    list_display = fields = ("day", "reason", "about", "note", "reporter", "handled")
    list_filter = ["handled", "reason"]
    list_select_related = ["reporter", "player", "club", "tournament"]
    ordering = ["handled", "-created_at"]
    actions = ["rename", "bar", "lock", "dismiss"]

    def players_of(self, request: HttpRequest, rows: QuerySet[Report]) -> Iterable[Player]:
        """Also marks the selected reports as handled."""
        if rows.filter(player=None, handled=False):
            self.message_user(request, "A club or a tournament can only be renamed.", "warning")
        players = list(Player.objects.filter(pk__in=rows.values("player")))
        rows.exclude(player=None).update(handled=True)
        return players

    @admin.action(description="Replace the name with a neutral one", permissions=["moderate"])
    def rename(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        """Skips handled reports, as the name that they were about may have been replaced."""
        if rows.filter(handled=True):
            message = "A handled report renames nobody. Use Players, Clubs or Tournaments for that."
            self.message_user(request, message, "warning")
        subjects = {row.player or row.club or row.tournament for row in rows.filter(handled=False)}
        for subject in filter(None, subjects):
            self.give_name(request, subject)
        rows.update(handled=True)

    @admin.action(description="Mark as handled", permissions=["moderate"])
    def dismiss(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        for report in rows:
            report.handled = True
            report.save(update_fields=["handled"])
            self.record(request, report, "Marked as handled")

    @admin.display(ordering="created_at")
    def day(self, report: Report) -> str:
        return localdate(report.created_at).isoformat()

    @admin.display(description="about")
    def about(self, report: Report) -> str:
        if report.player is None:
            kind = "club" if report.club else "tournament"
            group = getattr(report, kind)
            page = reverse(f"admin:game_{kind}_change", args=[group.pk])
            return format_html('the {} <a href="{}">{}</a>', kind, page, group)
        page = reverse("admin:game_player_change", args=[report.player_id])
        games = reverse("admin:game_game_changelist", query={"q": report.player.username})
        return format_html(
            '<a href="{}">{}</a> (<a href="{}">games</a>)', page, report.player, games
        )


@admin.register(LogEntry)
class LogAdmin(base.NoDeleting, base.ReadOnlyAdmin, base.SearchesAnySpelling):
    list_display = fields = ("action_time", "user", "content_type", "object_repr", "what")
    search_fields = ["object_repr", "user__name", "change_message"]
    list_select_related = ["user", "content_type"]

    @admin.display(description="what")
    def what(self, entry: LogEntry) -> str:
        return str(entry.get_change_message() or entry.get_action_flag_display())
