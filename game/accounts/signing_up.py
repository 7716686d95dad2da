"""Who may sign up.

An invitation travels in the address: it is the page that `next` leads back to. So it works in
any browser that the address is copied to, and nothing is stored for whoever only opens it.
"""

from urllib.parse import unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils import timezone

from game.models import Club, Invitation
from game.models.ids import is_id
from game.web.links import mended

#: For a visitor who looks around before signing up, and so leaves the invitation's address.
INVITATION_COOKIE = "invitation"


def remember_invitation(response: HttpResponse, code: str) -> HttpResponse:
    if settings.KINGSITE_SIGNUP == "invite":
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(INVITATION_COOKIE, code, secure=secure, httponly=True, samesite="Lax")
    return response


def invitation_of(request: HttpRequest, back: str | None = None) -> str:
    """The code of a valid invitation that the request carries, or "". `back` stands for `next`."""
    back = back or request.GET.get("next") or request.POST.get("next") or ""
    codes = (
        _code_in(request.path_info),
        _code_in(unquote(back.partition("?")[0])),
        request.COOKIES.get(INVITATION_COOKIE, ""),
    )
    return next(filter(lets_sign_up, codes), "")


def may_sign_up(request: HttpRequest, back: str | None = None) -> bool:
    """With a password, or through the provider. The mode `provider` allows only the latter."""
    if settings.KINGSITE_SIGNUP == "invite":
        return bool(invitation_of(request, back))
    return bool(settings.KINGSITE_SIGNUP == "open")


def _code_in(path: str) -> str:
    try:
        return str(resolve(mended(path)).kwargs.get("invite", ""))
    except Resolver404:
        return ""


def is_admins_invitation(code: str) -> bool:
    valid = Invitation.objects.filter(expires_at__gt=timezone.now())
    return is_id(code) and valid.filter(pk=code).exists()


def lets_sign_up(code: str) -> bool:
    """Whether it is an admin's invitation, or that of a club which may bring newcomers in."""
    return is_admins_invitation(code) or (
        is_id(code) and any(club.admits_newcomers for club in Club.objects.filter(invite=code))
    )
