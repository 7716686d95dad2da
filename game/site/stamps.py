"""The facts that a page was rendered with. A page fetches them again to see if it is outdated."""

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, JsonResponse
from django.middleware.csrf import get_token
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.accounts.selectors import unseen_notice_count
from game.core.viewers import session_viewer
from game.offline.owners import owner_key
from game.races.selectors import current_race
from game.web.viewers import account_of


def stamp_of(request: HttpRequest) -> dict[str, object]:
    viewer = session_viewer(request)
    race = current_race(viewer)
    return {
        # This changes whenever the scripts or styles do. Their old URLs then stop working.
        "build": getattr(staticfiles_storage, "manifest_hash", ""),
        "account": request.user.get_username() if viewer.player_id else None,
        "owner": owner_key(account_of(request)) if viewer.player_id else None,
        "language": getattr(request, "LANGUAGE_CODE", settings.LANGUAGE_CODE),
        "private": settings.KINGSITE_PRIVATE,
        "unlisted": bool(viewer.player_id) and not account_of(request).listed,
        "race": race and race._asdict(),
        "notices": unseen_notice_count(viewer),
    }


@require_safe
@never_cache
def stamp(request: HttpRequest) -> JsonResponse:
    """A page that the browser has stored gets its session's CSRF cookie from here."""
    if request.session.session_key:
        get_token(request)
    return JsonResponse(stamp_of(request))
