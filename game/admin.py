"""The admin. Admins play too, so it shows no more of a sealed game than a stranger's list does."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from game.models import Game, Player, Token
from game.models.names import fold_name
from game.services.accounts import set_barred
from game.services.deletion import delete_account

if TYPE_CHECKING:
    _ModelAdmin = admin.ModelAdmin[Any]
    _UserAdmin = UserAdmin[Player]
else:
    _ModelAdmin, _UserAdmin = admin.ModelAdmin, UserAdmin

admin.site.site_header = admin.site.site_title = "Kingsite"


@admin.register(Player)
class PlayerAdmin(_UserAdmin):
    list_display = [
        "name",
        "date_joined",
        "skill__value",
        "skill__suspicious",
        "barred",
        "is_active",
        "is_staff",
    ]
    list_select_related = ["skill"]
    list_filter = ["skill__suspicious", "barred", "is_active", "is_staff"]
    search_fields = ["username"]
    actions = ["bar", "unbar"]
    readonly_fields = ["name", "rating", "date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["name", "password", "rating", "date_joined", "last_login"]}),
        ("Standing", {"fields": ["barred", "listed", "is_active"]}),
        ("Permissions", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, fold_name(search_term))

    def view_on_site(self, player: Player) -> str:
        return reverse("player", args=[player.name])

    @admin.action(description="Bar from the tables", permissions=["change"])
    def bar(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_barred(request, players, barred=True)

    @admin.action(description="Put back on the tables", permissions=["change"])
    def unbar(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_barred(request, players, barred=False)

    def _set_barred(self, request: HttpRequest, players: QuerySet[Player], *, barred: bool) -> None:
        done = "Barred from the tables" if barred else "Put back on the tables"
        for player in players:
            set_barred(player=player, barred=barred)
            self.log_change(request, player, done)
        self.message_user(request, f"{done}: {len(players)}.")

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "barred" in form.changed_data:
            set_barred(player=obj, barred=obj.barred)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every action ever made, and balk at the games that races keep."""
        return [f"{player}, with their games" for player in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        delete_account(player=obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            delete_account(player=player)


class _ReadOnlyAdmin(_ModelAdmin):
    list_select_related = ["player"]
    search_fields = ["=player__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Token)
class TokenAdmin(_ReadOnlyAdmin):
    list_display = fields = ("player", "label", "created_at")


@admin.register(Game)
class GameAdmin(_ReadOnlyAdmin):
    list_display = ("id", "player", "kind", "created_at", "result", "bot")
    fields = (*list_display, "ranked", "shown_seed")
    list_filter = ["kind", "bot"]
    search_fields = ["=player__username", "=id"]
    ordering = ["-created_at"]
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
