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
_QUERY_TAIL = regex.compile(r"(?r)(?:[).,!;:\]]|%20)+\Z")
#: What programs ask for, and where a provider sends its code.
_NO_LINKS = ("/api/", "/accounts/oidc/")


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
        if request.method not in ("GET", "HEAD") or path.startswith(_NO_LINKS):
            return get_response(request)
        query = request.META.get("QUERY_STRING", "")
        is_search = query.rpartition("&")[2].startswith("q=")
        meant, asked = mended(path), query if is_search else _QUERY_TAIL.sub("", query, count=1)
        if (meant, asked) == (path, query) or not is_valid_path(meant):
            return get_response(request)
        return HttpResponseRedirect(escape_uri_path(meant) + (asked and f"?{asked}"))

    return middleware
