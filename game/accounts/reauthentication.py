"""Asking who is at a logged-in browser, before a change to the account's ways in.

allauth asks for the password, and then carries out the form that was waiting. An account without a
password logs in at its provider anew. Either holds for five minutes, and a login counts as neither.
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
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

_CONFIRMED_AT = "confirmed_by_provider_at"
#: Where allauth keeps what waits for the answer.
_WAITING = "account_reauthentication_state"
#: What the views need of a waiting form's request. allauth stores all that is left of it.
_NEEDED = {
    *("REQUEST_METHOD", "SCRIPT_NAME", "PATH_INFO", "QUERY_STRING", "SERVER_NAME", "SERVER_PORT"),
    *("HTTP_HOST", "HTTP_X_FORWARDED_PROTO", "HTTP_ACCEPT_ENCODING", "CSRF_COOKIE"),
}

_View = Callable[..., Any]


def confirm_owner(request: HttpRequest) -> None:
    """Returns if they have just confirmed who they are. Otherwise they are led to do so."""
    reauthentication_required(lambda request: None)(request)


def may_reauthenticate(view: _View) -> _View:
    """For a view that can ask. Keeps the visitor's address and passwords out of the session."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            return view(request, *args, **kwargs)
        except ReauthenticationRequired:
            # The owner's answer must not carry out what someone else has left waiting.
            request.session.pop(_WAITING, None)
            if any("password" in field for field in request.POST):
                # Only a POST waits, so this form is shown anew.
                request.method = "GET"
            request.META = {key: request.META[key] for key in _NEEDED & request.META.keys()}
            raise

    return guarded


def connection_of(request: HttpRequest) -> Any:
    """The viewer's `SocialAccount` at the provider that is set, if they have one."""
    theirs = SocialAccount.objects.filter(user=request.user.pk)
    return theirs.filter(provider=settings.KINGSITE_OIDC_ISSUER).first()


def note_confirmation(request: HttpRequest) -> None:
    request.session[_CONFIRMED_AT] = time.time()


def provider_has_confirmed(request: HttpRequest) -> bool:
    age = time.time() - request.session.get(_CONFIRMED_AT, 0)
    return bool(age < app_settings.REAUTHENTICATION_TIMEOUT)


class AtProvider(ReauthenticateView):
    """Sends them to the provider. When they are back, it goes on as after a password."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if provider_has_confirmed(request):
            # Past the step that would record a password as given.
            resumed: HttpResponse = super(ReauthenticateView, self).form_valid(None)
            return resumed
        context = {"connection": connection_of(request)}
        return render(request, "socialaccount/reauthenticate.html", context)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not connection_of(request):
            return self.get(request)
        there: HttpResponse = (
            get_adapter()
            .get_provider(request, "sso")
            .redirect(
                request,
                "redirect",
                next_url=request.get_full_path(),
                data={"asked_at": time.time()},
                auth_params={"prompt": "login", "max_age": "0"},
            )
        )
        return there
