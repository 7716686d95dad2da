"""Links that have picked up punctuation from the sentence in which they were sent."""

from collections.abc import Callable

import regex
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

from game.models.names import NAME_CHARACTERS

#: What follows the last character that a name, an id or a key can end in. Searched from the end.
_TAIL = regex.compile(rf"(?r)[^{NAME_CHARACTERS}]*\Z")
#: The same with "-" and "_", which after a final slash cannot belong to a name.
_LONGER_TAIL = regex.compile(r"(?r)[^\p{L}\p{N}]*\Z")


def mended(path: str) -> str:
    """The address that was meant: "/clubs/abc/" for "/clubs/abc)." and for "/clubs/abc/!"."""
    for pattern in (_TAIL, _LONGER_TAIL):
        tail = pattern.match(path)
        if tail and tail[0].strip("/"):
            start = path[: tail.start()]
            for meant in (f"{start}/", start):
                if is_valid_path(meant):
                    return meant
        if is_valid_path(path) or is_valid_path(f"{path}/"):
            break
    return path


def forgive_punctuation(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        path = request.path_info
        is_page = request.method in ("GET", "HEAD") and not path.startswith("/api/")
        if is_page and (meant := mended(path)) != path:
            query = request.META.get("QUERY_STRING", "")
            return HttpResponseRedirect(escape_uri_path(meant) + (query and f"?{query}"))
        return get_response(request)

    return middleware
