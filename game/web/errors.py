"""Refusals and outages as responses: a page that looks like the site, or JSON for the API."""

import sys
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import DataError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import defaults

from game.refusals import Code, Refusal, unavailable
from game.runtime import outages
from game.web import long_forms
from game.web.api import refused


class RefusalPages:
    """Middleware that shows a page's `Refusal`, or that the database is away."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # The API has stricter checks of its own.
        if not _is_for_api(request) and (refusal := _unreadable(request)):
            request.POST = QueryDict()
            return _show(request, refusal)
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if outages.is_outage(error):
            return _show_outage(request, error)
        if isinstance(error, DataError) and "NUL" in str(error):
            # Our own views check for NUL, but the admin's pass it on to PostgreSQL.
            error = Refusal(Code.MALFORMED, _("Text cannot contain the character NUL."))
        return _show(request, error) if isinstance(error, Refusal) else None


def server_error(request: HttpRequest) -> HttpResponse:
    """An outage can also strike outside a view, as when a session is saved."""
    if outages.is_outage(error := sys.exception()):
        return _show_outage(request, error)
    return defaults.server_error(request)


def overload_response(request: HttpRequest) -> HttpResponse:
    """For a request that is not let in. It reads nothing, and so can run on the event loop."""
    with translation.override(language := translation.get_language_from_request(request)):
        message = _("Very many people are here just now. Try again in a moment.")
        if _is_for_api(request):
            response = refused(Refusal(Code.UNAVAILABLE, message))
        else:
            context = {"message": message, "language": language, "asks": request.method == "GET"}
            response = HttpResponse(render_to_string("site/overloaded.html", context), status=503)
    response["Retry-After"] = "5"
    return response


def _unreadable(request: HttpRequest) -> Refusal | None:
    length = request.headers.get("Content-Length", "")
    is_long = length.isdecimal() and int(length) > (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0)
    if not is_long or long_forms.accept(request, int(length)):
        return None
    if request.path_info.startswith("/admin/") and request.user.is_staff:
        return Refusal(Code.MALFORMED, "A form in the admin can be 1 MB long at most.")
    return Refusal(Code.MALFORMED, _("A form can be 64 KB long at most."))


def _show_outage(request: HttpRequest, error: object) -> HttpResponse:
    outages.report(error)
    # Without the database, the page cannot know who is logged in.
    request.user = AnonymousUser()
    return _show(request, unavailable())


def _show(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if _is_for_api(request):
        return refused(refusal)
    context = {"refusal": refusal, "outage": refusal.code is Code.UNAVAILABLE}
    return render(request, "site/refusal.html", context, status=refusal.status)


def _is_for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")
