"""The admin. Admins play too, so it shows no more of a sealed game than strangers can see."""

from django.conf import settings
from django.contrib import admin
from django.views.generic import RedirectView

from game.moderation.admin import games, parties, players, reports, site

__all__ = ["games", "parties", "players", "reports", "site"]

admin.site.site_header = admin.site.site_title = settings.KINGSITE_NAME
# The sidebar would leave no room for a report's note.
admin.site.enable_nav_sidebar = False
admin.site.index_template = "moderation/admin_overview.html"
# The admin's own form does not limit guesses at the current password.
admin.site.password_change = RedirectView.as_view(pattern_name="account_change_password")  # type: ignore[assignment]
