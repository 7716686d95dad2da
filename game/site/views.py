"""The host's own pages, and what search engines ask for."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import resolve, reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from game.models import Text
from game.refusals import no_such_address
from game.site.selectors import texts

#: Pages that last, and those of them that have an address in each language.
_LASTING = (
    "home",
    "ways",
    "daily",
    "puzzles",
    "tournaments",
    "races",
    "leaderboard",
    "tv",
)
_TRANSLATED = ("rules", "strategy")


@require_safe
def legal(request: HttpRequest, kind: str) -> HttpResponse:
    if (text := texts(whole=kind).get(kind)) is None:
        raise no_such_address()
    return render(request, "site/legal.html", {"heading": Text.Kind(kind).label, "text": text})


@require_safe
def in_language(request: HttpRequest, language: str, page: str) -> HttpResponse:
    with translation.override(language):
        response: HttpResponse = resolve(reverse(page)).func(request)
    response.headers["Content-Language"] = language
    return response


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    context = {"private": settings.KINGSITE_PRIVATE}
    return render(request, "site/robots.txt", context, content_type="text/plain")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    written = texts()
    paths = [
        *map(reverse, _LASTING),
        *(reverse("legal", args=[kind]) for kind in Text.LEGAL if kind in written),
        *(
            reverse("in_language", args=[language, page])
            for page in _TRANSLATED
            for language, _name in settings.LANGUAGES
        ),
    ]
    return render(request, "site/sitemap.xml", {"paths": paths}, content_type="application/xml")
