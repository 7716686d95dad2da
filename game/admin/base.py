"""What the admin's pages share. Each measure is written to Django's log, with who took it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.http import HttpRequest

from game.models import Club, Player, Tournament
from game.services import moderation
from game.services.accounts import set_barred

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


class ReadOnlyAdmin(ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Measures(ModelAdmin):
    """Actions on the players that the selected rows stand for."""

    def players_of(self, request: HttpRequest, rows: Any) -> Iterable[Player]:
        return rows  # type: ignore[no-any-return]

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("game.change_player")

    @admin.action(description="Replace the name with a neutral one", permissions=["moderate"])
    def rename(self, request: HttpRequest, rows: Any) -> None:
        for player in self.players_of(request, rows):
            before = player.name
            moderation.rename(player=player)
            self.record(request, player, f"Renamed from {before}")

    @admin.action(description="Bar from the tables", permissions=["moderate"])
    def bar(self, request: HttpRequest, rows: Any) -> None:
        for player in self.players_of(request, rows):
            set_barred(player=player, barred=True)
            self.record(request, player, "Barred from the tables")

    @admin.action(description="Lock out", permissions=["moderate"])
    def lock(self, request: HttpRequest, rows: Any) -> None:
        for player in self.players_of(request, rows):
            if player.pk == request.user.pk:
                self.message_user(request, "You cannot lock yourself out.", "warning")
                continue
            moderation.set_locked(player=player, locked=True)
            self.record(request, player, "Locked out")

    def rename_groups(self, request: HttpRequest, groups: Iterable[Club | Tournament]) -> None:
        for group in groups:
            if before := group.name:
                moderation.rename_group(group=group)
                self.record(request, group, f"Renamed from {before}")

    def record(self, request: HttpRequest, subject: Any, done: str) -> None:
        self.log_change(request, subject, done)
        self.message_user(request, f"{subject}: {done}.")
