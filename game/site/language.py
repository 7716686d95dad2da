"""The scripts' translations. Their URL changes with them, so browsers can cache them for good."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

_YEAR = 365 * 24 * 3600

# Naming a package leaves out the admin's strings. Those in LOCALE_PATHS are always included.
_catalog = JavaScriptCatalog.as_view(packages=["game"])


def catalog_url() -> str:
    """Empty for English, in which the scripts are written."""
    language = translation.get_language() or ""
    digest = _digests().get(language)
    return reverse("catalog", args=[language, digest]) if digest else ""


@require_safe
def catalog(request: HttpRequest, language: str, digest: str) -> HttpResponseBase:
    if language not in _digests():
        raise Http404
    with translation.override(language):
        response = _catalog(request)
    response.headers["Content-Language"] = language
    if digest == _digests()[language]:
        patch_cache_control(response, public=True, max_age=_YEAR, immutable=True)
    return response


@cache
def _digests() -> dict[str, str]:
    compiled = Path(settings.LOCALE_PATHS[0]).glob("*/LC_MESSAGES/djangojs.mo")
    return {path.parts[-3]: sha256(path.read_bytes()).hexdigest()[:12] for path in compiled}
