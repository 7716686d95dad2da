"""What the pages' views and forms share."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from game.models.names import tidy_name

_View = TypeVar("_View", bound=Callable[..., HttpResponseBase])
_personal = cache_control(private=True, no_cache=True)


def personal_page(view: _View) -> _View:
    """For a page that differs by viewer, so that no cache may share it."""
    return require_safe(_personal(view))


def personal_form(view: _View) -> _View:
    """For a page that also takes its own form."""
    return require_http_methods(["GET", "HEAD", "POST"])(_personal(view))


def sent(request: HttpRequest) -> QueryDict | None:
    """The data for a form that is shown by GET, and sent by POST."""
    return request.POST if request.method == "POST" else None


class TypedText(forms.CharField):
    """Its length is what its writer sees: a line break or an accented letter counts as one."""

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "").replace("\r\n", "\n")


class _IsSent(forms.Widget):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return name in data


class Button(forms.BooleanField):
    """True if the form was sent by the button with this name."""

    widget = _IsSent

    def __init__(self) -> None:
        super().__init__(required=False)
