"""Links that have picked up punctuation from the sentence in which they were sent."""

from collections.abc import Callable
from urllib.parse import quote_plus

import regex
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

from game.models.names import NAME_CHARACTERS

#: What follows the last character that a name, an id or a key can end in. Searched from the end.
_TAIL = regex.compile(rf"(?r)[^{NAME_CHARACTERS}]*\Z")
#: The same with "-" and "_", which after a final slash cannot belong to a name.
_LONGER_TAIL = regex.compile(r"(?r)[^\p{L}\p{N}]*\Z")
#: Punctuation is taken off these parameters only. A search or a seed may really end in it.
_WITHOUT_PUNCTUATION = {
    *("player", "club", "tournament", "game", "day", "week", "theme"),
    *("page", "kind", "by", "period", "bots", "bare", "language"),
}
#: Addresses that no person sends: the API's, and the provider's callback.
_NO_LINKS = ("/api/", "/accounts/oidc/")


def mended(path: str) -> str:
    """The address that was meant: "/clubs/abc/" for "/clubs/abc)." and for "/clubs/abc/!"."""
    for pattern in (_TAIL, _LONGER_TAIL):
        tail = pattern.match(path)
        if tail and tail[0] not in ("", "/"):
            start = path[: tail.start()]
            for meant in (f"{start}/", start):
                if is_valid_path(meant):
                    return meant
        if is_valid_path(path) or is_valid_path(f"{path}/"):
            break
    return path


def _mended_query(request: HttpRequest, query: str) -> str:
    """Takes the punctuation off its last value, whether or not a browser has encoded it."""
    before, equals, _value = query.rpartition("=")
    if (name := before.rpartition("&")[2]) not in _WITHOUT_PUNCTUATION:
        return query
    meant = _TAIL.sub("", text := request.GET.get(name, ""), count=1)
    return query if meant == text else before + equals + quote_plus(meant)


def forgive_punctuation(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        path = request.path_info
        if request.method not in ("GET", "HEAD") or path.startswith(_NO_LINKS):
            return get_response(request)
        query = request.META.get("QUERY_STRING", "")
        meant, asked = mended(path), _mended_query(request, query)
        if (meant, asked) == (path, query) or not is_valid_path(meant):
            return get_response(request)
        return HttpResponseRedirect(escape_uri_path(meant) + (asked and f"?{asked}"))

    return middleware
