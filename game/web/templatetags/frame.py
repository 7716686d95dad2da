"""What `base.html` needs. The page for a server error is rendered without a request."""

from contextlib import suppress
from urllib.parse import unquote

from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme

from game.web.pages.language import catalog_url
from game.web.pages.stamps import stamp_of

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
def preview_picture(context: template.Context, name: str) -> str:
    return absolute(context, static(f"img/{name}.jpg"))


@register.simple_tag(takes_context=True)
def menu_link(context: template.Context, name: str, label: str, *args: str) -> str:
    """Marked as the current page if it leads to the context's `path`."""
    url = reverse(name, args=args)
    if context.get("path") == unquote(url):
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


@register.simple_tag(takes_context=True)
def this_page(context: template.Context) -> str:
    """Where to come back to. The answer to a form has no address, but the form's page has."""
    request: HttpRequest | None = context.get("request")
    if request and request.method == "GET":
        return request.get_full_path()
    referrer = request.headers.get("Referer", "") if request else ""
    host = request.headers.get("Host") if request else None
    is_ours = url_has_allowed_host_and_scheme(referrer, allowed_hosts={host or ""})
    return referrer if is_ours else reverse("home")


@register.simple_tag(takes_context=True)
def entrance(context: template.Context, name: str) -> str:
    """The address for logging in or signing up, and then coming back to where one was."""
    request: HttpRequest | None = context.get("request")
    back = this_page(context)
    if request and request.path.startswith("/accounts/"):
        back = request.GET.get("next") or request.POST.get("next") or "/"
    return reverse(name, query={"next": back} if back != "/" else None)


@register.simple_tag(takes_context=True)
def page_stamp(context: template.Context) -> dict[str, object] | None:
    request: HttpRequest | None = context.get("request")
    # A request can fail before it has a viewer, or because none can be read.
    if request is None or not hasattr(request, "user") or context.get("outage"):
        return None
    return stamp_of(request) | {"method": request.method}
