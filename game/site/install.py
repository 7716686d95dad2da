"""The manifest and the service worker, for installing the site and showing a page when offline."""

import json
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

_BACKGROUND_COLOUR = "#0e4029"
_OFFLINE_ASSETS = (
    *(f"css/shared/{name}.css" for name in ("base", "controls", "cards", "pages", "lists")),
    "css/site/frame.css",
    *("img/deck.svg", "img/icon.svg", "js/site/first-paint.js", "js/offline/start-page.js"),
)


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    app = {
        "name": settings.KINGSITE_NAME,
        "description": _("Kings in the Corners"),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": _BACKGROUND_COLOUR,
        "theme_color": _BACKGROUND_COLOUR,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """The text includes the offline page's hash, so a browser reinstalls it when that changes."""
    kept = {
        "cache": f"offline-{sha256(_offline_page().encode()).hexdigest()[:12]}",
        "page": reverse("offline"),
        "assets": [static(path) for path in _OFFLINE_ASSETS],
    }
    worker = static("js/offline/service-worker.js")
    script = f"self.offline = {json.dumps(kept)};\nimportScripts({json.dumps(worker)});\n"
    return HttpResponse(script, content_type="text/javascript")


def _offline_page() -> str:
    # It is rendered without the request: the page is stored on the device, and must name nobody.
    return render_to_string("offline/away.html")
