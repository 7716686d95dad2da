from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin
from django.urls import include, path
from post_office.models import Attachment, Email, EmailTemplate, Log

from kingsite.health import healthz

# The admin's own login form would bypass the limits on login attempts.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
# E-mail addresses are shown to nobody, and the provider is set by the environment.
admin.site.unregister([EmailAddress, SocialAccount, SocialApp, SocialToken])
# The mail queue has a page of our own, which shows no mail's text.
admin.site.unregister([Attachment, Email, EmailTemplate, Log])

handler500 = "game.web.errors.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("game.urls")),
]
