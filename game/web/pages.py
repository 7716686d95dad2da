"""What the pages' views share. A personal page differs by viewer, so no cache may share it."""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

_View = TypeVar("_View", bound=Callable[..., HttpResponseBase])
_personal = cache_control(private=True, no_cache=True)


def personal_page(view: _View) -> _View:
    return require_safe(_personal(view))


def personal_form(view: _View) -> _View:
    """For a page that also takes its own form."""
    return require_http_methods(["GET", "HEAD", "POST"])(_personal(view))


def sent(request: HttpRequest) -> QueryDict | None:
    """The data for a form that is shown by GET, and sent by POST."""
    return request.POST if request.method == "POST" else None
