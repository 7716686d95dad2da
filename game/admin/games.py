"""Games, clubs and tournaments."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from game.admin.base import Measures, ReadOnlyAdmin
from game.models import Club, Game, Player, Tournament
from game.services.moderation import void_result


@admin.register(Game)
class GameAdmin(Measures, ReadOnlyAdmin):
    list_display = ("id", "player", "kind", "created_at", "result", "voided", "bot")
    fields = (*list_display, "ranked", "shown_seed")
    list_filter = ["kind", "bot"]
    search_fields = ["=player__username", "=id"]
    ordering = ["-created_at"]
    list_select_related = ["player"]
    actions = ["void"]
    show_full_result_count = False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows any of a model's own fields, so `?seed__startswith=` would spell a seed."""
        return lookup in ("kind__exact", "bot__exact")

    def view_on_site(self, game: Game) -> str:
        return reverse("game", args=[game.id])

    @admin.display(description="result")
    def result(self, game: Game) -> str | None:
        return f"{game.outcome}, {game.score}" if game.shown and game.outcome else None

    @admin.display(description="seed")
    def shown_seed(self, game: Game) -> str:
        return game.seed if game.shown else "sealed"

    @admin.action(description="Void the result, for good", permissions=["moderate"])
    def void(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        for game in games:
            if void_result(game=game):
                self.record(request, game.player, f"Voided the result of game {game.id}")
            else:
                self.message_user(request, f"{game} has no account’s result to void.", "warning")


@admin.register(Club, Tournament)
class NameAdmin(Measures):
    """Only their names can be changed."""

    list_display = ["id", "name", "run_by"]
    fields = ["name", "run_by"]
    readonly_fields = ["run_by"]
    search_fields = ["name"]
    actions = ["rename"]

    def run_by(self, group: Club | Tournament) -> Player | None:
        if isinstance(group, Tournament):
            return group.maker
        return Player.objects.filter(memberships__club=group, memberships__owns=True).first()

    @admin.action(description="Replace the name with a neutral one", permissions=["change"])
    def rename(self, request: HttpRequest, rows: Any) -> None:
        self.rename_groups(request, rows)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False
