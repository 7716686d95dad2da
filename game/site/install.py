"""What lets a phone put the site on its home screen, and greet its owner when offline."""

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

_FELT = "#0e4029"
_OFFLINE_ASSETS = (
    *(f"css/shared/{name}.css" for name in ("base", "controls", "cards", "pages", "lists")),
    "css/site/frame.css",
    *("img/deck.svg", "img/icon.svg", "js/site/first-paint.js", "js/site/offline.js"),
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
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


def _offline_page() -> str:
    # Without the request: the page is kept on the device, so it must not name anyone.
    return render_to_string("site/offline.html")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs the worker anew when this text changes, as it does with the page."""
    kept = {
        "cache": f"offline-{sha256(_offline_page().encode()).hexdigest()[:12]}",
        "page": reverse("offline"),
        "assets": [static(path) for path in _OFFLINE_ASSETS],
    }
    worker = static("js/site/service-worker.js")
    script = f"self.offline = {json.dumps(kept)};\nimportScripts({json.dumps(worker)});\n"
    return HttpResponse(script, content_type="text/javascript")
