"""Making a logged-in visitor prove who they are, before they change how the account logs in.

allauth asks for the password, and then submits the form that was waiting. An account without a
password logs in at its provider again. Either proof lasts five minutes. An ordinary login does not
count as proof.
"""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import app_settings
from allauth.account.decorators import reauthentication_required
from allauth.account.views import ReauthenticateView
from allauth.core.exceptions import ReauthenticationRequired
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.http import HttpRequest
from django.shortcuts import render

_CONFIRMED_AT = "confirmed_by_provider_at"
#: The session key under which allauth stores the waiting request.
_WAITING = "account_reauthentication_state"
#: The parts of a waiting request's `META` that the views need. Only these are stored.
_NEEDED = {
    *("REQUEST_METHOD", "SCRIPT_NAME", "PATH_INFO", "QUERY_STRING", "SERVER_NAME", "SERVER_PORT"),
    *("HTTP_HOST", "HTTP_X_FORWARDED_PROTO", "HTTP_ACCEPT_ENCODING", "CSRF_COOKIE"),
}

_View = Callable[..., Any]


def confirm_owner(request: HttpRequest) -> None:
    """Interrupts the view to ask for proof, unless the visitor has just given it."""
    reauthentication_required(lambda request: None)(request)


def may_reauthenticate(view: _View) -> _View:
    """For views that may ask for proof. It keeps IP addresses and passwords out of the session."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            return view(request, *args, **kwargs)
        except ReauthenticationRequired:
            # The owner's proof must not submit a form that someone else left waiting.
            request.session.pop(_WAITING, None)
            if any("password" in field for field in request.POST):
                # allauth stores only POST requests, so this form will be shown again, empty.
                request.method = "GET"
            request.META = {key: request.META[key] for key in _NEEDED & request.META.keys()}
            raise

    return guarded


def connection_of(request: HttpRequest) -> Any:
    """The viewer's `SocialAccount` at the configured provider, if they have one."""
    theirs = SocialAccount.objects.filter(user=request.user.pk)
    return theirs.filter(provider=settings.KINGSITE_OIDC_ISSUER).first()


def note_confirmation(request: HttpRequest) -> None:
    request.session[_CONFIRMED_AT] = time.time()


def provider_has_confirmed(request: HttpRequest) -> bool:
    age = time.time() - request.session.get(_CONFIRMED_AT, 0)
    return bool(age < app_settings.REAUTHENTICATION_TIMEOUT)


class ReauthenticateAtProvider(ReauthenticateView):
    """Sends the visitor to the provider, and resumes the waiting request when they return."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if provider_has_confirmed(request):
            # Skip `ReauthenticateView.form_valid`, which would record that a password was given.
            return super(ReauthenticateView, self).form_valid(None)
        context = {"connection": connection_of(request)}
        return render(request, "socialaccount/reauthenticate.html", context)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not connection_of(request):
            return self.get(request)
        provider = get_adapter().get_provider(request, "sso")
        return provider.redirect(
            request,
            "redirect",
            next_url=request.get_full_path(),
            data={"asked_at": time.time()},
            auth_params={"prompt": "login", "max_age": "0"},
        )
