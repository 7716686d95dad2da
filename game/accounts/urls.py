"""Under `/accounts/`: those of allauth's pages that the site's settings call for."""

from allauth.account import views
from django.conf import settings
from django.urls import path, re_path
from django.views.decorators.cache import never_cache

from game.accounts import adapter as accounts
from game.accounts import provider
from game.accounts.reauthentication import AtProvider, forms_may_wait

urlpatterns = [
    path("signup/", views.signup, name="account_signup"),
    path("login/", views.login, name="account_login"),
    path("logout/", views.logout, name="account_logout"),
    path("inactive/", views.account_inactive, name="account_inactive"),
    path("password/change/", views.password_change, name="account_change_password"),
    path("password/set/", forms_may_wait(accounts.first_password), name="account_set_password"),
    path("reauthenticate/", views.reauthenticate, name="account_reauthenticate"),
    path(
        "reauthenticate/provider/",
        provider.asks_the_provider(AtProvider.as_view()),
        name="reauthenticate_at_provider",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        never_cache(accounts.PasswordByLink.as_view()),
        name="account_reset_password_from_key",
    ),
]

if settings.KINGSITE_MAIL:
    urlpatterns += [
        path("email/", forms_may_wait(accounts.email), name="account_email"),
        re_path(
            r"^confirm-email/(?P<key>[-:\w]+)/$", views.confirm_email, name="account_confirm_email"
        ),
        path("password/reset/", views.password_reset, name="account_reset_password"),
        path("password/reset/done/", views.password_reset_done, name="account_reset_password_done"),
    ]

if settings.KINGSITE_OIDC:
    urlpatterns += [
        re_path(r"^oidc/(?P<provider_id>sso)/login/$", provider.login, name="openid_connect_login"),
        re_path(
            r"^oidc/(?P<provider_id>sso)/login/callback/$",
            provider.callback,
            name="openid_connect_callback",
        ),
        path("provider/signup/", provider.Signup.as_view(), name="socialaccount_signup"),
        path(
            "provider/",
            forms_may_wait(provider.Disconnect.as_view()),
            name="socialaccount_connections",
        ),
    ]
