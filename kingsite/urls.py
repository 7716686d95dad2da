from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.urls import include, path

from kingsite.health import healthz

# The admin's own login form would be a way round the throttle.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
# The site keeps no e-mail addresses.
admin.site.unregister(EmailAddress)

handler500 = "game.web.errors.server_error"

urlpatterns = [
    path("healthz", healthz),
    path("admin/", admin.site.urls),
    path("", include("game.web.urls")),
]
