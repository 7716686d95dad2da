"""The admin's pages for games, clubs and tournaments."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from game.models import Club, Game, Player, Tournament
from game.models.names import clean_title, fold_name
from game.moderation.admin import base
from game.moderation.services import void_result


@admin.register(Game)
class GameAdmin(base.ModerationActions, base.NoDeleting, base.ReadOnlyAdmin):
    list_display = ("id", "player", "kind", "created_at", "result", "voided", "bot")
    fields = (*list_display, "ranked", "shown_seed")
    list_filter = ["kind", "bot"]
    search_fields = ["=player__username", "=id"]
    ordering = ["-created_at"]
    list_select_related = ["player"]
    actions = ["void"]
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would allow any field, and `?seed__startswith=` would reveal a sealed seed."""
        return lookup in ("kind__exact", "bot__exact")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, fold_name(search_term))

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


class _NameForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        return name if name == self.instance.name else clean_title(name, beside=[])


@admin.register(Tournament)
class NameAdmin(base.ModerationActions, base.NoAdding, base.NoDeleting, base.SearchesAnySpelling):
    """A tournament or a club, of which an admin can change the name."""

    form = _NameForm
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
        for group in rows:
            self.give_name(request, group)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Saves only the changed fields, as players may be changing the others."""
        obj.save(update_fields=form.changed_data)
        if "name" in form.changed_data:
            obj.reports.update(handled=True)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False


@admin.register(Club)
class ClubAdmin(NameAdmin):
    list_display = ["id", "name", "run_by", "may_invite"]
    fields = ["name", "run_by", "may_invite"]
