"""Runs a view again after a conflict with another request. Every view is safe to run twice."""

from collections.abc import Callable

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from game.runtime.conflicts import MOST_RUNS, is_conflict

_RUNS = "kingsite.runs"


class _RunAgain(HttpResponse):
    pass


class RunAgainAfterConflict:
    """This middleware comes last, so that only the view is repeated."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.META[_RUNS] = 1
        while isinstance(response := self._get_response(request), _RunAgain):
            request.META[_RUNS] += 1
            # The account itself may be what has been deleted.
            request.user = SimpleLazyObject(lambda: auth.get_user(request))  # type: ignore[assignment]
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _RunAgain() if is_conflict(error) and request.META[_RUNS] < MOST_RUNS else None
