"""The URLs of an account's pages. The settings decide which of allauth's pages exist."""

from allauth.account import views as allauth
from django.conf import settings
from django.urls import include, path, re_path
from django.views.decorators.cache import never_cache

from game.accounts import export, provider, views
from game.accounts.reauthentication import ReauthenticateAtProvider, may_reauthenticate

_login_urls = [
    path("signup/", allauth.signup, name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", may_reauthenticate(views.first_password), name="account_set_password"),
    path("reauthenticate/", allauth.reauthenticate, name="account_reauthenticate"),
    path(
        "reauthenticate/provider/",
        provider.contacts_provider(ReauthenticateAtProvider.as_view()),
        name="reauthenticate_at_provider",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        never_cache(views.PasswordByLink.as_view()),
        name="account_reset_password_from_key",
    ),
]

if settings.KINGSITE_MAIL:
    _login_urls += [
        path("email/", may_reauthenticate(views.email), name="account_email"),
        re_path(
            r"^confirm-email/(?P<key>[-:\w]+)/$",
            allauth.confirm_email,
            name="account_confirm_email",
        ),
        path("password/reset/", allauth.password_reset, name="account_reset_password"),
        path(
            "password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"
        ),
    ]

if settings.KINGSITE_OIDC:
    _login_urls += [
        re_path(r"^oidc/(?P<provider_id>sso)/login/$", provider.login, name="openid_connect_login"),
        re_path(
            r"^oidc/(?P<provider_id>sso)/login/callback/$",
            provider.callback,
            name="openid_connect_callback",
        ),
        path("provider/signup/", provider.Signup.as_view(), name="socialaccount_signup"),
        path(
            "provider/",
            may_reauthenticate(provider.Disconnect.as_view()),
            name="socialaccount_connections",
        ),
    ]


urlpatterns = [
    path("players/<str:name>/follow/", views.follow, name="follow"),
    path("settings/", views.settings, name="settings"),
    path("settings/listing/", views.listing, name="settings_listing"),
    path("settings/tokens/", views.make_token, name="make_token"),
    path("settings/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke_token"),
    path("accounts/delete/", views.delete, name="delete_account"),
    path("notices/", views.notices, name="notices"),
    re_path(r"^settings/games\.(?P<extension>json|csv)$", export.export, name="export"),
    path("invitations/<str:invite>/", views.admins_invitation, name="admins_invitation"),
    path("accounts/", include(_login_urls)),
]
