"""The template tags of `base.html`. They work without a request, which an error page lacks."""

from contextlib import suppress

from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import mark_safe

from game.accounts.signing_up import may_sign_up
from game.models import Text
from game.runtime.hosting import warn_once
from game.site.language import catalog_url
from game.site.modules import imports_of
from game.site.previews import preview_path
from game.site.stamps import stamp_of
from game.site.texts import as_html, kept_texts
from game.web.proxies import advice_on

register = template.Library()
register.simple_tag(catalog_url)
register.simple_tag(imports_of)


@register.simple_tag(takes_context=True)
def absolute(context: template.Context, path: str) -> str:
    request: HttpRequest | None = context.get("request")
    if request and not settings.KINGSITE_URL:
        # The page that refuses a wrong Host header is itself rendered with that header.
        with suppress(DisallowedHost):
            return request.build_absolute_uri(path)
    return f"{settings.KINGSITE_URL}{path}"


@register.simple_tag(takes_context=True)
def preview_picture(context: template.Context, name: str) -> str:
    return absolute(context, static(f"img/{name}.jpg"))


@register.simple_tag(takes_context=True)
def preview_url(context: template.Context) -> str:
    path = preview_path(context.get("request"))
    return path and absolute(context, path)


@register.simple_tag(takes_context=True)
def menu_link(context: template.Context, name: str, label: str) -> str:
    """A link, marked as the current page if it leads to the context's `path`."""
    url = reverse(name)
    if context.get("path") == url:
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


@register.simple_tag(takes_context=True)
def this_page(context: template.Context) -> str:
    """The URL to come back to. After a POST, that is the page which had the form."""
    request: HttpRequest | None = context.get("request")
    if request and request.resolver_match and request.resolver_match.url_name == "in_language":
        return reverse(request.resolver_match.kwargs["page"])
    if request and request.method == "GET":
        return request.get_full_path()
    referrer = request.headers.get("Referer", "") if request else ""
    host = request.headers.get("Host") if request else None
    is_ours = url_has_allowed_host_and_scheme(referrer, allowed_hosts={host or ""})
    return referrer if is_ours else reverse("home")


@register.simple_tag(takes_context=True)
def auth_url(context: template.Context, name: str) -> str:
    """The URL for logging in or signing up, with a `next` that leads back to this page."""
    request: HttpRequest | None = context.get("request")
    back = this_page(context)
    if request and request.path.startswith("/accounts/"):
        carried = request.GET.get("next") or request.POST.get("next")
        back = context.get("way_back") or carried or "/"
    return reverse(name, query={"next": back} if back != "/" else None)


@register.simple_tag(takes_context=True)
def page_stamp(context: template.Context) -> dict[str, object] | None:
    request = _request_with_user(context)
    return stamp_of(request) | {"method": request.method} if request else None


@register.simple_tag(takes_context=True)
def this_site(context: template.Context) -> dict[str, object]:
    """The host's settings and texts, as far as they apply to this visitor."""
    request = _request_with_user(context)
    written = kept_texts() if request else {}
    # On a private site, only a member's device keeps the stored pages.
    is_member = context.get("is_stored") or (request and request.user.is_authenticated)
    is_shut = settings.KINGSITE_PRIVATE and not is_member
    return {
        "legal": [(kind.value, kind.label) for kind in Text.LEGAL if kind in written],
        "notice": None if is_shut else written.get(Text.Kind.NOTICE),
        "contact": written.get(Text.Kind.CONTACT),
        "mail": bool(settings.KINGSITE_MAIL),
        "provider": settings.KINGSITE_OIDC_NAME,
        "signup": bool(request and not request.user.is_authenticated and may_sign_up(request)),
        "provider_only": settings.KINGSITE_SIGNUP == "provider",
        "invites": settings.KINGSITE_SIGNUP == "invite",
        "is_shut": is_shut,
    }


@register.simple_tag
def site_name() -> str:
    return str(settings.KINGSITE_NAME)


@register.filter
def markdown(text: str) -> str:
    return mark_safe(as_html(text))


@register.simple_tag(takes_context=True)
def hosts_advice(context: template.Context) -> str:
    if advice := advice_on(context["request"]) if "request" in context else "":
        warn_once(advice)
    return advice


def _request_with_user(context: template.Context) -> HttpRequest | None:
    """None if the request failed before it had a user, or if the database is unreachable."""
    request: HttpRequest | None = context.get("request")
    return request if hasattr(request, "user") and not context.get("outage") else None
