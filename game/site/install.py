"""The manifest, with which a browser installs the site as an app."""

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext as _
from django.views.decorators.http import require_safe

_BACKGROUND_COLOUR = "#0e4029"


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
