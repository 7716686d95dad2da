"""The admin. Admins play too, so it shows no more of a sealed game than a stranger's list does."""

from django.conf import settings
from django.contrib import admin
from django.views.generic import RedirectView

from game.moderation.admin import games, players, reports, site

__all__ = ["games", "players", "reports", "site"]

admin.site.site_header = admin.site.site_title = settings.KINGSITE_NAME
# It would leave a report's note no room.
admin.site.enable_nav_sidebar = False
admin.site.index_template = "moderation/admin_overview.html"
# Its own form would take any number of guesses at the current password.
admin.site.password_change = RedirectView.as_view(pattern_name="account_change_password")  # type: ignore[assignment]
