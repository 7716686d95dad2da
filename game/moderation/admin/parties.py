"""The admin's pages for parties. They show no seed, as a deal may be under way."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from game.models import Party
from game.moderation.admin import base
from game.parties.deleting import delete_party


@admin.register(Party)
class PartyAdmin(base.ReadOnlyAdmin, base.SearchesAnySpelling):
    list_display = ("id", "code", "hosted_by", "club", "stage", "people", "created_at")
    fields = (*list_display, "finished_at", "names")
    list_filter = ["open_table"]
    search_fields = ["id", "code", "host__name", "seats__name"]
    ordering = ["-created_at"]
    list_select_related = ["host", "club"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Party]:
        people = Count("seats", filter=Q(seats__bot=False, seats__gone=""))
        parties: QuerySet[Party] = super().get_queryset(request)
        return parties.annotate(people=people)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would allow any field, and a filter on `seeds` would reveal a sealed one."""
        return lookup == "open_table__exact"

    def view_on_site(self, party: Party) -> str:
        return reverse("party_wall", args=[party.id])

    def hosted_by(self, party: Party) -> object:
        if party.open_table:
            return "the open table"
        return "a guest" if party.host_guest else party.host

    def people(self, party: Any) -> int:
        return int(party.people)

    def names(self, party: Party) -> str:
        return ", ".join(seat.name for seat in party.seats.filter(advisor=None) if seat.name)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every seat, and ask for the right to delete seats."""
        return [f"{party}, with the names of its players" for party in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Party) -> None:
        delete_party(party_id=obj.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Party]) -> None:
        for party in queryset:
            delete_party(party_id=party.pk)
