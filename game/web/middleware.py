"""What every response gets."""

from collections.abc import Callable
from typing import TypeAlias

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import get_token
from django.utils import translation

_Handler: TypeAlias = Callable[[HttpRequest], HttpResponseBase]

_POLICY = "; ".join(
    [
        "default-src 'self'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
    ]
)


def content_security_policy(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # A browser holds the redirects of a form to this too, and a provider's may lead anywhere.
        leads_out = settings.KINGSITE_OIDC and request.path.startswith(("/accounts/", "/settings/"))
        policy = _POLICY if leads_out else f"{_POLICY}; form-action 'self'"
        response.headers.setdefault("Content-Security-Policy", policy)
        return response

    return middleware


def csrf_cookie_on_every_page(get_response: _Handler) -> _Handler:
    """So that a script can call the API from any page."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            get_token(request)
        return response

    return middleware


def admin_in_english(get_response: _Handler) -> _Handler:
    """Its own texts have no catalog, and Django would translate only the others."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info.startswith("/admin/"):
            translation.activate("en")
        return get_response(request)

    return middleware
