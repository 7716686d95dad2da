"""Small middleware that applies to every response."""

from collections.abc import Callable
from typing import TypeAlias

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import get_token
from django.utils import translation

_Handler: TypeAlias = Callable[[HttpRequest], HttpResponseBase]

_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'"


def content_security_policy(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # `form-action` also applies to a form's redirects, and a provider may redirect anywhere.
        leads_out = settings.KINGSITE_OIDC and request.path.startswith(("/accounts/", "/settings/"))
        may_be_framed = getattr(response, "xframe_options_exempt", False)
        policy = _POLICY if may_be_framed else f"{_POLICY}; frame-ancestors 'none'"
        policy = policy if leads_out else f"{policy}; form-action 'self'"
        response.headers.setdefault("Content-Security-Policy", policy)
        return response

    return middleware


def csrf_cookie(get_response: _Handler) -> _Handler:
    """Gives the token that the API wants with a session. A stranger needs none."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        if request.session.modified or (is_page and request.session.session_key):
            get_token(request)
        return response

    return middleware


def admin_in_english(get_response: _Handler) -> _Handler:
    """Our admin texts are not translated, so Django's own would be in a different language."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info.startswith("/admin/"):
            translation.activate("en")
        return get_response(request)

    return middleware
