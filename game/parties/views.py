"""A player's pages: joining a party, and the page on which it is played."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from game.core.viewers import Viewer, session_viewer
from game.models import Party
from game.parties import joining, selectors
from game.parties.codes import party_by_code
from game.parties.schemas import Joining
from game.parties.states import party_state
from game.parties.suggestions import suggest_name
from game.refusals import Code, Refusal
from game.web.pages import personal_form, personal_page
from game.web.viewers import address_of

#: How many rows of the standings a phone shows, beside its own.
_ROWS = 3


@personal_form
def join(request: HttpRequest, code: str = "") -> HttpResponse:
    """Asks for a name, and for the code unless the address has a good one."""
    viewer, is_sent = session_viewer(request), request.method == "POST"
    typed = request.POST.get("code", code or request.GET.get("code", ""))
    name = request.POST.get("name", request.user.get_username())
    context: dict[str, Any] = {"code": typed, "name": name, "asks_code": True}
    if not (typed or is_sent):
        return _form(request, viewer, context)
    try:
        party = party_by_code(typed, address=address_of(request))
    except Refusal as refusal:
        return _form(request, viewer, context | {"wrong_code": refusal.message}, refusal.status)

    if selectors.seats_of(viewer).filter(party=party, gone="").exists():
        return redirect("party", party.id)
    if not (code or is_sent):
        return redirect("join_by_code", party.code)
    context |= {"party": party, "asks_code": not code}
    if not is_sent:
        return _form(request, viewer, context)
    try:
        joined = joining.join_for(request, viewer, Joining(code=typed, name=name))
    except Refusal as refusal:
        return _form(request, viewer, context | _explain(refusal, party, name), refusal.status)
    return redirect("party", joined.id)


def _form(
    request: HttpRequest, viewer: Viewer, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    own = selectors.own_party(viewer)
    is_seated = own and selectors.seats_of(viewer).filter(party=own, gone="").exists()
    context = context | {"own": own, "is_seated": is_seated}
    return render(request, "parties/join.html", context, status=status)


def _explain(refusal: Refusal, party: Party, name: str) -> dict[str, Any]:
    """A refusal stands beside the name if another name can help."""
    others = list(party.seats.values_list("name", flat=True))
    suggestion = None if party.given_names else suggest_name(name, beside=others)
    if refusal.code is Code.MALFORMED or (refusal.code is Code.ILLEGAL and suggestion):
        return {"wrong_name": refusal.message, "suggestion": suggestion}
    return {"refused": refusal.message}


@require_POST
def join_open_table(request: HttpRequest) -> HttpResponse:
    return redirect("party", joining.join_open_table_for(request, session_viewer(request)).id)


@personal_page
def party(request: HttpRequest, party_id: str) -> HttpResponse:
    state = party_state(selectors.get_party(party_id), session_viewer(request), rows=_ROWS)
    context = {
        "party": state,
        "boot": state.model_dump(mode="json"),
        "blank": {"board": [None] * 16},
    }
    return render(request, "parties/party.html", context)
