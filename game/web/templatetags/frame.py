"""What `base.html` needs. The page for a server error is rendered without a request."""

from contextlib import suppress
from urllib.parse import unquote

from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from game.web.pages.language import catalog_url

register = template.Library()
register.simple_tag(catalog_url)


@register.simple_tag(takes_context=True)
def absolute(context: template.Context, path: str) -> str:
    request: HttpRequest | None = context.get("request")
    if request and not settings.KINGSITE_URL:
        # The page that refuses a wrong host is rendered with that host.
        with suppress(DisallowedHost):
            return request.build_absolute_uri(path)
    return f"{settings.KINGSITE_URL}{path}"


@register.simple_tag(takes_context=True)
def menu_link(context: template.Context, name: str, label: str, *args: str) -> str:
    url = reverse(name, args=args)
    if getattr(context.get("request"), "path", None) == unquote(url):
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


@register.simple_tag(takes_context=True)
def this_page(context: template.Context) -> str:
    """Where to come back to. The answer to a form may have no address of its own."""
    request: HttpRequest | None = context.get("request")
    return request.get_full_path() if request and request.method == "GET" else reverse("home")
