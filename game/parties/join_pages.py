"""The pages on which a player takes a seat.

Every form is answered with a redirect, also if it is refused. So the browser's history holds no
POST, and Back from the party leads to the seat.
"""

import re
from typing import Any

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from game.core.viewers import Viewer, session_viewer
from game.models import Party, Seat
from game.parties import joining, selectors
from game.parties.codes import party_by_code
from game.parties.schemas import Joining
from game.parties.suggestions import suggest_name
from game.refusals import Code, Refusal
from game.web.pages import personal_form
from game.web.viewers import address_of

#: This cookie carries a refused form to the page that shows it, which deletes the cookie.
_REFUSED = "refused_join"
_REFUSED_SECONDS = 60
#: No name or code is nearly this long, and the cookie has to stay small.
_LONGEST_FIELD = 80


@never_cache
@personal_form
def join(request: HttpRequest, code: str = "") -> HttpResponse:
    if request.method == "POST":
        return _take_seat(request, code)
    response = _ask(request, code)
    if _REFUSED in request.COOKIES:
        response.delete_cookie(_REFUSED)
    return response


@require_POST
def join_open_table(request: HttpRequest) -> HttpResponse:
    return redirect("party", joining.join_open_table_for(request, session_viewer(request)).id)


def _ask(request: HttpRequest, code: str) -> HttpResponse:
    """Asks for a name, and for the code unless the address has a good one."""
    viewer, typed = session_viewer(request), code or request.GET.get("code", "")
    context = {"code": typed, "name": getattr(request.user, "name", "")} | _refused_form(request)
    if not typed:
        return _page(request, viewer, context)
    try:
        party = party_by_code(typed, address=address_of(request))
    except Refusal as refusal:
        return _page(request, viewer, context | {"wrong_code": refusal.message}, refusal.status)

    seat = selectors.seats_of(viewer).filter(party=party).first()
    if seat and not seat.gone:
        return redirect("party", party.id)
    if not code:
        return redirect("join_by_code", party.code)
    try:
        joining.check_room(party, seat)
    except Refusal as refusal:
        is_removed = seat is not None and seat.gone == Seat.Gone.REMOVED
        context |= {"no_room": refusal.message, "is_removed": is_removed}
    return _page(request, viewer, context | {"party": party})


def _page(
    request: HttpRequest, viewer: Viewer, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    own = selectors.own_party(viewer)
    is_seated = own and selectors.seats_of(viewer).filter(party=own, gone="").exists()
    context = context | {"own": own, "is_seated": is_seated}
    return render(request, "parties/join.html", context, status=status)


def _take_seat(request: HttpRequest, code: str) -> HttpResponse:
    code = request.POST.get("code", code).strip()[:_LONGEST_FIELD]
    name = request.POST.get("name", "").strip()[:_LONGEST_FIELD]
    try:
        party = party_by_code(code, address=address_of(request))
    except Refusal as refusal:
        return _refuse(
            redirect("join"), {"code": code, "name": name, "wrong_code": refusal.message}
        )
    hyphenated = re.sub(r"[\s-]*\s[\s-]*", "-", name)
    try:
        body = Joining(code=code, name=hyphenated)
        return redirect("party", joining.join_for(request, session_viewer(request), body).id)
    except Refusal as refusal:
        form = {"name": name} | _explain(refusal, party, hyphenated)
        return _refuse(redirect("join_by_code", party.code), form)


def _explain(refusal: Refusal, party: Party, name: str) -> dict[str, Any]:
    """A refusal stands beside the name if another name can help."""
    others = list(party.seats.values_list("name", flat=True))
    suggestion = None if party.given_names else suggest_name(name, beside=others)
    if refusal.code is Code.MALFORMED or (refusal.code is Code.ILLEGAL and suggestion):
        return {"wrong_name": refusal.message, "suggestion": suggestion}
    return {"refused": refusal.message}


def _refuse(response: HttpResponse, form: dict[str, Any]) -> HttpResponse:
    value = signing.dumps(form, salt=_REFUSED)
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        _REFUSED, value, _REFUSED_SECONDS, secure=secure, httponly=True, samesite="Lax"
    )
    return response


def _refused_form(request: HttpRequest) -> dict[str, Any]:
    try:
        return dict(signing.loads(request.COOKIES.get(_REFUSED, ""), salt=_REFUSED))
    except signing.BadSignature:
        return {}
