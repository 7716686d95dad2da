"""Logging in through OpenID Connect. An account is found by the provider's id for it alone."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.forms import BaseSignupForm
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from requests import RequestException

from game.runtime.gate import step_aside
from game.web.accounts import TakesAName

logger = logging.getLogger(__name__)

_View = Callable[..., HttpResponse]


class Adapter(DefaultSocialAccountAdapter):
    def populate_user(self, request: HttpRequest, sociallogin: Any, data: Any) -> Any:
        """The name is only a suggestion for the form."""
        sociallogin.user.username = data.get("username") or ""
        return sociallogin.user

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        """Nothing that the provider tells is kept, but for that id."""
        sociallogin.email_addresses, sociallogin.account.extra_data = [], {}
        sociallogin.state.pop("id_token", None)
        if sociallogin.account.pk:
            sociallogin.account.save(update_fields=["extra_data"])

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        return reverse("settings")

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, *, exception: Any = None, **details: Any
    ) -> None:
        if exception:
            _report(exception)


class _NameForm(BaseSignupForm):
    """allauth's own form for this insists on a field for an address."""

    def __init__(self, *, sociallogin: Any, **options: Any) -> None:
        self.sociallogin = sociallogin
        super().__init__(**options | {"initial": {"username": sociallogin.user.username}})

    def save(self, request: HttpRequest) -> Any:
        return get_adapter().save_user(request, self.sociallogin, form=self)


class SignupForm(TakesAName, _NameForm):
    page = "socialaccount/signup.html"


def asks_the_provider(view: _View) -> _View:
    @wraps(view)
    def asking(request: HttpRequest, provider_id: str) -> HttpResponse:
        step_aside()
        try:
            return view(request, provider_id=provider_id)
        except RequestException as error:
            _report(error)
            return render(request, "socialaccount/authentication_error.html", status=502)

    return asking


def _report(error: Exception) -> None:
    cause = type(error).__name__
    logger.warning("A login through KINGSITE_OIDC_URL failed: %s. Try `kingsite doctor`.", cause)
