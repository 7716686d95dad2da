"""The admin's pages for the host's texts, options and invitations."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from game.models import Invitation, SiteOptions, Text
from game.moderation.admin.base import ModelAdmin, NoAdding, NoDeleting
from game.web.viewers import origin_of


@admin.register(Text)
class TextAdmin(ModelAdmin):
    list_display = ["kind", "language"]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "language":
            note = "A reader whose language has no text gets the English one, or else any."
            return forms.ChoiceField(choices=settings.LANGUAGES, help_text=note)
        return super().formfield_for_dbfield(db_field, request, **options)


@admin.register(SiteOptions)
class SiteOptionsAdmin(NoAdding, NoDeleting):
    """There is one row, so the list leads straight to its form."""

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return SiteOptions.objects.first() or SiteOptions()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:game_siteoptions_change", SiteOptions().pk)

    def response_post_save_change(self, request: HttpRequest, obj: Any) -> HttpResponseRedirect:
        return redirect("admin:index")


@admin.register(Invitation)
class InvitationAdmin(ModelAdmin):
    def get_list_display(self, request: HttpRequest) -> Any:
        @admin.display(description="link to pass on")
        def link(invitation: Invitation) -> str:
            address = origin_of(request) + reverse("admins_invitation", args=[invitation.code])
            return format_html('<a href="{0}">{0}</a>', address)

        return ["__str__", link, "expires_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Not if the site's way of signing up would ignore an invitation."""
        is_of_use = settings.KINGSITE_SIGNUP in ("open", "invite")
        return is_of_use and super().has_add_permission(request)
