"""The admin. Admins play too, so it shows no more of a sealed game than a stranger's list does."""

from django.conf import settings
from django.contrib import admin

from game.admin import games, players, reports, site

__all__ = ["games", "players", "reports", "site"]

admin.site.site_header = admin.site.site_title = settings.KINGSITE_NAME
# It would leave a report's note no room.
admin.site.enable_nav_sidebar = False
admin.site.index_template = "admin/overview.html"
