"""The admin's pages for accounts, their tokens, and the groups that give admins their rights."""

from typing import TYPE_CHECKING, Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from game.accounts.adapter import reset_path
from game.accounts.mail import new_password_message
from game.accounts.reauthentication import confirm_owner
from game.accounts.services import delete_account
from game.models import Player, Token
from game.models.names import fold_name, tidy_name, validate_new_name
from game.moderation import services
from game.moderation.admin import base
from game.moderation.log import DELETED_ADMIN
from game.refusals import Refusal
from game.web.viewers import origin_of

if TYPE_CHECKING:
    _UserAdmin = UserAdmin[Player]
    _ChangeForm = UserChangeForm[Player]
else:
    _UserAdmin, _ChangeForm = UserAdmin, UserChangeForm

_RIGHTS = {"is_staff", "is_superuser", "groups", "user_permissions"}


class _PlayerForm(_ChangeForm):
    new_name = forms.CharField(required=False, help_text="They can still log in by the old one.")

    def clean_new_name(self) -> str:
        if name := tidy_name(self.cleaned_data["new_name"]):
            validate_new_name(name)
            get_adapter().check_free(name, but=self.instance)
        return name


@admin.register(Player)
class PlayerAdmin(base.AsksForPassword, base.ModerationActions, base.NoAdding, _UserAdmin):
    form = _PlayerForm
    list_display = [
        "name",
        "date_joined",
        "skill__value",
        "skill__suspicious",
        "on_the_leaderboards",
        "is_active",
        "is_staff",
    ]
    list_select_related = ["skill"]
    list_filter = ["skill__suspicious", "barred", "is_active", "is_staff"]
    search_fields = ["username", "former_username", "later_usernames"]
    actions = ["rename", "undo_renaming", "bar", "unbar", "lock", "unlock", "reset_link"]
    readonly_fields = ["name", "rating", "date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["name", "new_name", "password", "rating", "date_joined", "last_login"]}),
        ("Standing", {"fields": ["barred", "listed", "is_active"]}),
        ("Permissions", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).exclude(username=DELETED_ADMIN)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:  # noqa: A002
        player = self.get_object(request, id)
        if player and player.is_staff:
            confirm_owner(request)
        response = super().user_change_password(request, id, form_url)
        is_saved = response.status_code == 302
        if player and is_saved and request.POST.get("usable_password") != "false":
            self.message_user(request, new_password_message(player))
        return response

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, fold_name(search_term))

    def view_on_site(self, player: Player) -> str:
        return reverse("player", args=[player.name])

    @admin.display(boolean=True)
    def on_the_leaderboards(self, player: Player) -> bool:
        return not player.barred

    @admin.action(description="Give the former name back", permissions=["change"])
    def undo_renaming(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            self.give_name(request, player, player.former_name or player.name)

    @admin.action(description="Put back on the leaderboards", permissions=["change"])
    def unbar(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            services.set_barred(player=player, barred=False)
            self.record(request, player, "Put back on the leaderboards")

    @admin.action(description="Let back in", permissions=["change"])
    def unlock(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            services.set_locked(player=player, locked=False)
            self.record(request, player, "Let back in")

    @admin.action(description="Make a link that sets a new password", permissions=["change"])
    def reset_link(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        if players.filter(is_staff=True):
            confirm_owner(request)
        for player in players:
            try:
                link = origin_of(request) + reset_path(player)
            except Refusal as refusal:
                self.message_user(request, f"{player}: {refusal.message}", "warning")
                continue
            self.log_change(request, player, "Made a link that sets a new password")
            self.message_user(request, f"For {player}, once and within three days: {link}")

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if _RIGHTS.intersection(form.changed_data):
            confirm_owner(request)
        super().save_model(request, obj, form, change)
        if "barred" in form.changed_data:
            services.set_barred(player=obj, barred=obj.barred)
        if "is_active" in form.changed_data:
            services.set_locked(player=obj, locked=not obj.is_active)
        if name := form.cleaned_data.get("new_name"):
            self.give_name(request, obj, name)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every move ever made, and refuse because races keep their games."""
        if request.method == "POST" and any(player.is_staff for player in objs):
            confirm_owner(request)
        return [f"{player}, with their games" for player in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        self.delete_queryset(request, Player.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            services.renew_invitations(player=player)
            delete_account(player=player)


@admin.register(Token)
class TokenAdmin(base.ReadOnlyAdmin, base.SearchesAnySpelling):
    list_display = fields = ("player", "label", "created_at")
    list_select_related = ["player"]
    search_fields = ["player__name", "label"]

    def log_deletions(self, request: HttpRequest, queryset: QuerySet[Token]) -> Any:
        """Logs the owner and not the token, whose label could hold a name and outlast it."""
        return [self.log_change(request, token.player, "Revoked a token") for token in queryset]


admin.site.unregister(Group)


@admin.register(Group)
class GuardedGroupAdmin(base.AsksForPassword, GroupAdmin):
    """Asks for the admin's password before a group is saved or deleted."""

    def save_model(self, request: HttpRequest, obj: Group, form: Any, change: bool) -> None:
        confirm_owner(request)
        super().save_model(request, obj, form, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        if request.method == "POST":
            confirm_owner(request)
        return super().get_deleted_objects(objs, request)
