"""The scripts' translations. Their URL changes with them, so browsers can cache them for good."""

import json
import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, cast

import brotli
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

_YEAR = 365 * 24 * 3600


class _Catalog(JavaScriptCatalog):
    """Only what `shared/i18n.js` reads: Django's own script adds a library and date formats."""

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        texts = json.dumps(context["catalog"], ensure_ascii=False, separators=(",", ":"))
        plural = context["plural"] or "n != 1"
        script = f"self.django = {{pluralidx: (n) => Number({plural}), catalog: {texts}}};\n"
        return HttpResponse(script, content_type="text/javascript; charset=utf-8")


# Naming a package leaves out the admin's strings. Those in LOCALE_PATHS are always included.
_catalog = _Catalog.as_view(packages=["game"])


def catalog_url() -> str:
    """Empty for English, in which the scripts are written."""
    language = translation.get_language() or ""
    digest = _digests().get(language)
    return reverse("catalog", args=[language, digest]) if digest else ""


@require_safe
def catalog(request: HttpRequest, language: str, digest: str) -> HttpResponse:
    if language not in _digests():
        raise Http404
    with translation.override(language):
        response = cast(HttpResponse, _catalog(request))
    response.headers["Content-Language"] = language
    # This is the largest file of a game's page, and Brotli packs it tighter than Django's gzip.
    if re.search(r"\bbr\b", request.headers.get("Accept-Encoding", "")):
        response.content = _packed(response.content)
        response.headers["Content-Encoding"] = "br"
    patch_vary_headers(response, ["Accept-Encoding"])
    if digest == _digests()[language]:
        patch_cache_control(response, public=True, max_age=_YEAR, immutable=True)
    return response


@cache
def _packed(script: bytes) -> bytes:
    return bytes(brotli.compress(script))


@cache
def _digests() -> dict[str, str]:
    compiled = Path(settings.LOCALE_PATHS[0]).glob("*/LC_MESSAGES/djangojs.mo")
    return {path.parts[-3]: sha256(path.read_bytes()).hexdigest()[:12] for path in compiled}
