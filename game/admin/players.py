"""Accounts, and their tokens."""

from typing import TYPE_CHECKING, Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from game.admin.base import Measures, ReadOnlyAdmin
from game.models import Player, Token
from game.models.names import fold_name
from game.services import moderation
from game.services.accounts import set_barred
from game.services.deletion import delete_account
from game.web.accounts import reset_path
from game.web.viewers import origin_of

if TYPE_CHECKING:
    _UserAdmin = UserAdmin[Player]
    _ChangeForm = UserChangeForm[Player]
else:
    _UserAdmin, _ChangeForm = UserAdmin, UserChangeForm


class _Form(_ChangeForm):
    new_name = forms.CharField(required=False, help_text="They can still log in by the old one.")

    def clean_new_name(self) -> str:
        name: str = self.cleaned_data["new_name"]
        return name and str(get_adapter().clean_username(name))


@admin.register(Player)
class PlayerAdmin(Measures, _UserAdmin):
    form = _Form
    list_display = [
        "name",
        "date_joined",
        "skill__value",
        "skill__suspicious",
        "on_the_tables",
        "is_active",
        "is_staff",
    ]
    list_select_related = ["skill"]
    list_filter = ["skill__suspicious", "barred", "is_active", "is_staff"]
    search_fields = ["username", "former_username"]
    actions = ["rename", "bar", "unbar", "lock", "unlock", "reset_link"]
    readonly_fields = ["name", "rating", "date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["name", "new_name", "password", "rating", "date_joined", "last_login"]}),
        ("Standing", {"fields": ["barred", "listed", "is_active"]}),
        ("Permissions", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, fold_name(search_term))

    def view_on_site(self, player: Player) -> str:
        return reverse("player", args=[player.name])

    @admin.display(boolean=True)
    def on_the_tables(self, player: Player) -> bool:
        return not player.barred

    @admin.action(description="Put back on the tables", permissions=["change"])
    def unbar(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            set_barred(player=player, barred=False)
            self.record(request, player, "Put back on the tables")

    @admin.action(description="Let back in", permissions=["change"])
    def unlock(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            moderation.set_locked(player=player, locked=False)
            self.record(request, player, "Let back in")

    @admin.action(description="Make a link that sets a new password", permissions=["change"])
    def reset_link(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            self.log_change(request, player, "Made a link that sets a new password")
            link = origin_of(request) + reset_path(player)
            self.message_user(request, f"For {player}, once and within three days: {link}")

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "barred" in form.changed_data:
            set_barred(player=obj, barred=obj.barred)
        if "is_active" in form.changed_data:
            moderation.set_locked(player=obj, locked=not obj.is_active)
        if name := form.cleaned_data.get("new_name"):
            before = obj.name
            moderation.rename(player=obj, name=name)
            self.log_change(request, obj, f"Renamed from {before}")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every action ever made, and balk at the games that races keep."""
        return [f"{player}, with their games" for player in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        delete_account(player=obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            delete_account(player=player)


@admin.register(Token)
class TokenAdmin(ReadOnlyAdmin):
    list_display = fields = ("player", "label", "created_at")
    list_select_related = ["player"]
    search_fields = ["=player__username"]
