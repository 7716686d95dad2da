"""What the admin's pages share. Each action is written to Django's log, with who took it."""

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.http import HttpRequest

from game.accounts.reauthentication import may_reauthenticate
from game.models import Club, Player, Report, Tournament
from game.models.names import fold_title
from game.moderation import services
from game.moderation.log import RENAMED

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin

#: This stays below the number of parameters that SQLite allows in one query.
_MOST_FOUND = 30_000


class SearchesAnySpelling(ModelAdmin):
    """Finds rows that have each word in one of the `search_fields`, however it is spelled.

    It compares in Python, as neither database can normalise text in that way.
    """

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if not (words := fold_title(search_term).split()):
            return queryset, False
        rows = queryset.values_list("pk", *self.search_fields).iterator()
        texts = ((pk, fold_title(" ".join(filter(None, fields)))) for pk, *fields in rows)
        found = (pk for pk, text in texts if all(word in text for word in words))
        return queryset.filter(pk__in=list(islice(found, _MOST_FOUND))), False


class AsksForPassword(ModelAdmin):
    """Lets its pages call `confirm_owner` before they grant access or rights."""

    def get_urls(self) -> Any:
        patterns = super().get_urls()
        for pattern in patterns:
            pattern.callback = may_reauthenticate(pattern.callback)
        return patterns


class NoAdding(ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class NoDeleting(ModelAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyAdmin(NoAdding):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ModerationActions(ModelAdmin):
    """Actions on the players that the selected rows are about."""

    def players_of(self, request: HttpRequest, rows: Any) -> Iterable[Player]:
        return rows  # type: ignore[no-any-return]

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("game.change_player")

    @admin.action(description="Replace the name with a neutral one", permissions=["moderate"])
    def rename(self, request: HttpRequest, rows: Any) -> None:
        for player in self.players_of(request, rows):
            self.give_name(request, player)

    @admin.action(description="Bar from the leaderboards", permissions=["moderate"])
    def bar(self, request: HttpRequest, rows: Any) -> None:
        for player in self.players_of(request, rows):
            services.set_barred(player=player, barred=True)
            player.reports.exclude(reason=Report.Reason.NAME).update(handled=True)
            self.record(request, player, "Barred from the leaderboards")

    @admin.action(description="Lock out", permissions=["moderate"])
    def lock(self, request: HttpRequest, rows: Any) -> None:
        for player in self.players_of(request, rows):
            if player.pk == request.user.pk:
                self.message_user(request, "You cannot lock yourself out.", "warning")
                continue
            services.set_locked(player=player, locked=True)
            self.record(request, player, "Locked out")

    def give_name(
        self, request: HttpRequest, subject: Player | Club | Tournament, name: str | None = None
    ) -> None:
        """Without a `name`, it gives a neutral one."""
        before = subject.name
        if isinstance(subject, Player):
            is_renamed = services.rename(player=subject, name=name)
        else:
            # A tournament without a name shows a title that the site generates.
            is_renamed = bool(before) and services.rename_group(group=subject, name=name)
        if is_renamed:
            self.record(request, subject, f"{RENAMED} from {before}")
        else:
            self.message_user(request, f"{subject} needs no new name.", "warning")

    def record(self, request: HttpRequest, subject: Any, done: str) -> None:
        self.log_change(request, subject, done)
        self.message_user(request, f"{subject}: {done}.")
