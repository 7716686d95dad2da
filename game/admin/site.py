"""The host's texts and invitations."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from game.admin.base import ModelAdmin
from game.models import Invitation, Text


@admin.register(Text)
class TextAdmin(ModelAdmin):
    list_display = ["kind", "language"]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "language":
            note = "A reader whose language has no text gets the English one, or else any."
            return forms.ChoiceField(choices=settings.LANGUAGES, help_text=note)
        return super().formfield_for_dbfield(db_field, request, **options)


@admin.register(Invitation)
class InvitationAdmin(ModelAdmin):
    list_display = ["__str__", "link", "expires_at"]

    @admin.display(description="link to pass on")
    def link(self, invitation: Invitation) -> str:
        address = settings.KINGSITE_URL + reverse("admins_invitation", args=[invitation.code])
        return format_html('<a href="{0}">{0}</a>', address)
