"""The service worker, and the pages that it shows while the server is away.

They are rendered without a request: a device keeps them for whoever uses it, so they name nobody.
"""

import json
import re
from functools import cache
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import override
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game.core.viewers import Viewer
from game.engine import Rules
from game.features import MODES
from game.play.offers import Offer
from game.play.starting import new_game
from game.play.views import game_context
from game.play.visibility import player_state
from game.site.modules import imports_of
from game.web.forgery import NO_TOKEN

#: The game page is stored once for each set of rules.
PAGES = ("home", "rules", *Rules)
#: The worker replaces this with the id of the game that it shows.
_GAME_ID = "StoredGameId"
#: The scripts that the pages start or load later. What they import is stored too.
_MODULES = (
    *("js/site/page.js", "js/site/game-page.js", "js/shared/share.js"),
    *("js/offline/game-page.js", "js/offline/start-page.js"),
)
_FILE = re.compile(r'(?:href|src|url)="(/(?:static|language)/[^"#]+)')


@require_safe
def stored_page(request: HttpRequest, page: str = "away") -> HttpResponse:
    with override(language := _language(request)):
        return HttpResponse(_page(page, language))


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    with override(language := _language(request)):
        return HttpResponse(_worker(language), content_type="text/javascript")


def _language(request: HttpRequest) -> str:
    """The address names it, so that a worker and all its pages have the same one."""
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else request.LANGUAGE_CODE


@cache
def _worker(language: str) -> str:
    """It holds a hash of all that is stored, so a browser reinstalls it after any change."""
    pages = "".join(_page(name, language) for name in ("away", *PAGES))
    modules = {path for module in _MODULES for path in (module, *imports_of(module))}
    assets = sorted({*_FILE.findall(pages), *map(static, modules)})
    paths = [reverse("offline"), *(reverse("offline", args=[name]) for name in PAGES)]
    kept = {
        "cache": f"offline-{sha256(f'{pages}{assets}'.encode()).hexdigest()[:12]}",
        "pages": [f"{path}?language={language}" for path in paths],
        "assets": assets,
        "gameId": _GAME_ID,
        "isHashed": static("img/icon.svg") != f"{settings.STATIC_URL}img/icon.svg",
    }
    worker = static("js/offline/service-worker.js")
    return f"self.offline = {json.dumps(kept)};\nimportScripts({json.dumps(worker)});\n"


@cache
def _page(name: str, language: str) -> str:
    context: dict[str, Any] = {"is_stored": True, "csrf_token": NO_TOKEN}
    if name not in tuple(Rules):
        context["offers"] = [Offer("relaxed", rules) for rules in Rules]
        return render_to_string(f"offline/{name}.html", context)
    viewer = Viewer(guest="anyone")
    game = new_game(viewer=viewer, mode=MODES["relaxed"], seed="1", rules=name, id=_GAME_ID)
    context |= game_context(game, viewer, player_state(game)) | {"is_local": True}
    return render_to_string("site/game.html", context)
