"""What a link's preview gives as the address of a page."""

from django.http import HttpRequest
from django.utils.encoding import escape_uri_path
from django.utils.http import urlencode

#: For each route, the parameters that choose what its page is about. Others are dropped.
_SUBJECTS = {
    "daily": ("day",),
    "leaderboard": ("kind", "by", "period"),
    "puzzles": ("theme",),
    "tv": ("player",),
}


def preview_path(request: HttpRequest | None) -> str:
    """Empty for an invitation: its key is secret, and any other address would lead past it."""
    route = request.resolver_match if request else None
    if request is None or route is None or "key" in route.kwargs:
        return "/"
    if "invite" in route.kwargs:
        return ""
    names = _SUBJECTS.get(route.view_name, ())
    query = urlencode({name: value for name in names if (value := request.GET.get(name))})
    return escape_uri_path(request.path) + (query and f"?{query}")
