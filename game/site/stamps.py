"""The facts that a page was rendered with. A page fetches them again to see if it is outdated."""

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.accounts.selectors import unseen_notice_count
from game.core.viewers import session_viewer
from game.races.selectors import current_race


def stamp_of(request: HttpRequest) -> dict[str, object]:
    viewer = session_viewer(request)
    race = current_race(viewer)
    return {
        # This changes whenever the scripts or styles do. Their old URLs then stop working.
        "build": getattr(staticfiles_storage, "manifest_hash", ""),
        "account": request.user.get_username() if viewer.player_id else None,
        "race": race and race._asdict(),
        "notices": unseen_notice_count(viewer),
    }


@require_safe
@never_cache
def stamp(request: HttpRequest) -> JsonResponse:
    return JsonResponse(stamp_of(request))
