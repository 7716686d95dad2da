"""Who may sign up.

An invitation is carried in the URL, as the page that `next` leads back to. It therefore works in
any browser that the URL is copied to, and opening it stores nothing on the server.
"""

from urllib.parse import unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils import timezone

from game.models import Club, Invitation
from game.models.ids import is_id
from game.web.links import mended
from game.web.shared_pages import INVITATION_COOKIE


def remember_invitation(response: HttpResponse, code: str) -> HttpResponse:
    if settings.KINGSITE_SIGNUP == "invite":
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(INVITATION_COOKIE, code, secure=secure, httponly=True, samesite="Lax")
    return response


def invitation_of(request: HttpRequest, back: str | None = None) -> str:
    """The code of the request's valid invitation, or "". If given, `back` replaces its `next`."""
    back = back or request.GET.get("next") or request.POST.get("next") or ""
    codes = (
        _code_in(request.path_info),
        _code_in(unquote(back.partition("?")[0])),
        request.COOKIES.get(INVITATION_COOKIE, ""),
    )
    return next(filter(_is_valid_invitation, codes), "")


def may_sign_up(request: HttpRequest, back: str | None = None) -> bool:
    """The provider's adapter also allows signing up when `KINGSITE_SIGNUP` is "provider"."""
    if settings.KINGSITE_SIGNUP == "invite":
        return bool(invitation_of(request, back))
    return bool(settings.KINGSITE_SIGNUP == "open")


def is_admins_invitation(code: str) -> bool:
    valid = Invitation.objects.filter(expires_at__gt=timezone.now())
    return is_id(code) and valid.filter(pk=code).exists()


def _code_in(path: str) -> str:
    try:
        return str(resolve(mended(path)).kwargs.get("invite", ""))
    except Resolver404:
        return ""


def _is_valid_invitation(code: str) -> bool:
    clubs = Club.objects.filter(invite=code) if is_id(code) else ()
    return is_admins_invitation(code) or any(club.admits_newcomers for club in clubs)
