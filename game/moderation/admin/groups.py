"""Django's groups of admins, which hold rights."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from game.accounts.reauthentication import confirm_owner
from game.moderation.admin.base import AsksForPassword

admin.site.unregister(Group)


@admin.register(Group)
class GuardedGroupAdmin(AsksForPassword, GroupAdmin):
    """Asks for the admin's password before a group is saved or deleted."""

    def save_model(self, request: HttpRequest, obj: Group, form: Any, change: bool) -> None:
        confirm_owner(request)
        super().save_model(request, obj, form, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        if request.method == "POST":
            confirm_owner(request)
        return super().get_deleted_objects(objs, request)
