"""Under `/accounts/`: those of allauth's pages that the site's settings call for."""

from allauth.account import views
from django.conf import settings
from django.urls import path, re_path
from django.views.generic import RedirectView

urlpatterns = [
    path("signup/", views.signup, name="account_signup"),
    path("login/", views.login, name="account_login"),
    path("logout/", views.logout, name="account_logout"),
    path("inactive/", views.account_inactive, name="account_inactive"),
    path("password/change/", views.password_change, name="account_change_password"),
    path("password/set/", views.password_set, name="account_set_password"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        views.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
]

if settings.KINGSITE_MAIL:
    urlpatterns += [
        path("email/", views.email, name="account_email"),
        re_path(
            r"^confirm-email/(?P<key>[-:\w]+)/$", views.confirm_email, name="account_confirm_email"
        ),
        path("password/reset/", views.password_reset, name="account_reset_password"),
        path("password/reset/done/", views.password_reset_done, name="account_reset_password_done"),
    ]

if settings.KINGSITE_OIDC:
    from allauth.socialaccount import views as social
    from allauth.socialaccount.providers.openid_connect import views as oidc

    from game.web.provider import asks_the_provider

    urlpatterns += [
        path(
            "oidc/<slug:provider_id>/login/",
            asks_the_provider(oidc.login),
            name="openid_connect_login",
        ),
        path(
            "oidc/<slug:provider_id>/login/callback/",
            asks_the_provider(oidc.callback),
            name="openid_connect_callback",
        ),
        path("provider/signup/", social.signup, name="socialaccount_signup"),
        path(
            "provider/cancelled/",
            RedirectView.as_view(pattern_name="account_login"),
            name="socialaccount_login_cancelled",
        ),
        path(
            "provider/",
            RedirectView.as_view(pattern_name="settings"),
            name="socialaccount_connections",
        ),
    ]
