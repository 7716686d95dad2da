"""Keeps other sites from sending forms in a visitor's name, also from a page that has no token.

A page that is kept for many visitors cannot hold the token of one. Its forms hold `NO_TOKEN`, and
are believed by their `Origin`, which a browser sends with each form and no page can change.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseForbidden
from django.middleware.csrf import CsrfViewMiddleware

NO_TOKEN = "none"


def is_own_origin(request: HttpRequest) -> bool:
    own = (f"{request.scheme}://{request.get_host()}", settings.KINGSITE_URL or None)
    return "Origin" in request.headers and request.headers["Origin"] in own


def is_harmless(request: HttpRequest) -> bool:
    """Whether it acts for nobody, and no other site has sent it.

    Another site's form would come without the visitor's cookie, and could replace that cookie.
    """
    has_session = settings.SESSION_COOKIE_NAME in request.COOKIES
    return not has_session and ("Origin" not in request.headers or is_own_origin(request))


class CsrfCheck(CsrfViewMiddleware):
    def process_view(
        self, request: HttpRequest, callback: Callable[..., Any], *arguments: Any
    ) -> HttpResponseForbidden | None:
        is_form = request.content_type == "application/x-www-form-urlencoded"
        is_checked = request.method == "POST" and not getattr(callback, "csrf_exempt", False)
        has_none = is_form and is_checked and request.POST.get("csrfmiddlewaretoken") == NO_TOKEN
        if has_none and is_own_origin(request):
            return None
        return super().process_view(request, callback, *arguments)
